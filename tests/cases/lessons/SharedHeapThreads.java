// jdk: 8
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
public class SharedHeapThreads {
    static int count; static final ReadWriteLock LOCK = new ReentrantReadWriteLock();
    public static void main(String[] args) throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(3, () -> System.out.println("共享变量=" + count));
        for (int i = 0; i < 3; i++) new Thread(() -> {
            for (int j = 0; j < 100; j++) { LOCK.writeLock().lock(); try { count++; } finally { LOCK.writeLock().unlock(); } }
            try { barrier.await(); } catch (InterruptedException | BrokenBarrierException e) { e.printStackTrace(); }
        }, String.valueOf(i)).start();
        while (Thread.activeCount() > 1) Thread.sleep(5);
        AtomicStampedReference<Integer> r = new AtomicStampedReference<>(1000, 1);
        System.out.println(r.compareAndSet(1000, 1001, 1, 2));
    }
}
