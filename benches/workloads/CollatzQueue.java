// jdk: 17
// Threads: a producer hands ranges through a bounded queue to two pooled workers.
import java.util.concurrent.*;

public class CollatzQueue {
    record Range(int from, int to) {}
    static final Range STOP = new Range(0, 0);
    public static void main(String[] args) throws Exception {
        BlockingQueue<Range> queue = new ArrayBlockingQueue<>(16);
        Callable<Long> worker = () -> {
            long steps = 0;
            for (Range r = queue.take(); r != STOP; r = queue.take())
                for (int start = r.from(); start < r.to(); start++)
                    for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) steps++;
            return steps;
        };
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Future<Long> first = pool.submit(worker), second = pool.submit(worker);
        for (int from = 1; from < 150_000; from += 50) queue.put(new Range(from, from + 50));
        queue.put(STOP);
        queue.put(STOP);
        System.out.println("steps " + (first.get() + second.get()));
        pool.shutdown();
    }
}
