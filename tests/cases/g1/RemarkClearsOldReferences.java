// jdk: 8 11 17 21 25
// flags: -XX:+UseG1GC -XX:ParallelGCThreads=1 -Xms32m -Xmx32m -Xmn4m -XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=1
// A marking cycle clears an old weak reference and finds finalizable objects, without any full pause.
import java.lang.ref.WeakReference;

public class RemarkClearsOldReferences {
    static volatile boolean finalized;

    static class Mortal {
        protected void finalize() { finalized = true; }
    }

    public static void main(String[] args) throws InterruptedException {
        Object held = new Object();
        Mortal mortal = new Mortal();
        WeakReference<Object> weak = new WeakReference<>(held);
        for (int i = 0; i < 60; i++) {
            byte[] unused = new byte[350 * 1024];
        }
        held = null;
        mortal = null;
        for (int i = 0; i < 30; i++) {
            byte[] unused = new byte[350 * 1024];
        }
        Thread.sleep(100);
        System.out.println((weak.get() == null) + " " + finalized);
        System.gc();
        Thread.sleep(400);
        System.out.println((weak.get() == null) + " " + finalized);
    }
}
