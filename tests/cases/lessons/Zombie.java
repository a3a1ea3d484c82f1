// jdk: 8
import java.lang.ref.*;
import java.util.concurrent.Semaphore;

public class Zombie {
    static volatile Zombie saved;
    static final Semaphore DONE = new Semaphore(0);

    @Override
    protected void finalize() {
        Thread t = Thread.currentThread();
        System.out.println("自救线程: " + t.getName() + ", 优先级 " + t.getPriority() + ", 守护 " + t.isDaemon());
        saved = this;
        DONE.release();
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Zombie> q = new ReferenceQueue<>();
        Zombie z = new Zombie();
        WeakReference<Zombie> weak = new WeakReference<>(z);
        PhantomReference<Zombie> phantom = new PhantomReference<>(z, q);
        z = null;
        System.gc();
        DONE.acquire();
        Thread.sleep(50);
        System.out.println("弱引用: " + weak.get() + ", 虚引用入队: " + phantom.isEnqueued());
        saved = null;
        System.gc();
        System.out.println("真正死亡: " + (q.remove(1000) == phantom));
    }
}
