// jdk: 8
import java.util.concurrent.*;
import java.text.SimpleDateFormat;
import java.util.*;
public class ThreadLocalFormat {
    private static final ThreadLocal<SimpleDateFormat> FMT = ThreadLocal.withInitial(() -> new SimpleDateFormat("yyyy-MM-dd"));
    private static final ThreadLocal<String> USER = new ThreadLocal<>();
    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>());
        pool.submit(() -> USER.set("小明")).get();
        System.out.println("残留：" + pool.submit(USER::get).get());
        System.out.println(pool.submit(FMT::get).get() == FMT.get());
        Date d = FMT.get().parse("2020-02-28");
        d.setTime(d.getTime() + TimeUnit.DAYS.toMillis(1));
        System.out.println(FMT.get().format(d));
        pool.shutdown();
    }
}
