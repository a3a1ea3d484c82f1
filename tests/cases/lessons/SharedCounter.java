// jdk: 17
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

// Locals live on each thread's stack; fields are shared on the heap.
public class SharedCounter {
    static int shared;
    static final ReadWriteLock LOCK = new ReentrantReadWriteLock();

    public static void main(String[] args) throws Exception {
        var results = new ConcurrentSkipListMap<String, Integer>();
        var barrier = new CyclicBarrier(4, () -> System.out.println("all arrived"));
        for (int t = 0; t < 3; t++) {
            new Thread(() -> {
                int local = 0;
                for (; local < 1000; local++) {
                    LOCK.writeLock().lock();
                    try { shared++; } finally { LOCK.writeLock().unlock(); }
                }
                results.put(Thread.currentThread().getName(), local);
                try {
                    barrier.await();
                } catch (InterruptedException | BrokenBarrierException e) {
                    throw new IllegalStateException(e);
                }
            }).start();
        }
        barrier.await();
        System.out.println(results + " shared=" + shared);
    }
}
