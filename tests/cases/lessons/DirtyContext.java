// jdk: 8
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

public class DirtyContext {
    static final ThreadLocal<StringBuilder> TRACE = ThreadLocal.withInitial(StringBuilder::new);
    static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

    public static void main(String[] args) throws Exception {
        AtomicInteger seq = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(4), r -> new Thread(r, "biz-" + seq.incrementAndGet())) {
            @Override
            protected void afterExecute(Runnable r, Throwable t) {
                if (TRACE.get().length() >= 4) TRACE.remove(); // 用完要清理
            }
        };
        for (String name : new String[] {"小明", "小红", "小刚"}) {
            USER.set(name);
            System.out.println(pool.submit(() -> Thread.currentThread().getName()
                    + " 用户=" + USER.get() + " 轨迹=" + TRACE.get().append(name)).get());
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.SECONDS);
        System.out.println("完成 " + pool.getCompletedTaskCount());
    }
}
