// jdk: 8
import java.util.*;
import java.util.concurrent.*;
/** 无界队列会 OOM，有界队列会拒绝 */
public class BoundedQueuePool {
    public static void main(String[] args) throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 0L, TimeUnit.SECONDS, new ArrayBlockingQueue<>(3), r -> new Thread(r, "业务线程"), (r, e) -> System.out.println("拒绝，队列=" + e.getQueue().size()));
        for (int i = 0; i < 7; i++) pool.execute(() -> { try { gate.await(); } catch (InterruptedException ignored) {} });
        gate.countDown(); pool.shutdown(); pool.awaitTermination(1, TimeUnit.SECONDS);
        System.out.println(pool.getCompletedTaskCount());
    }
}
