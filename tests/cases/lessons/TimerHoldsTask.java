// jdk: 8
import java.util.*;
import java.util.concurrent.*;
public class TimerHoldsTask {
    public static void main(String[] args) throws Exception {
        Timer timer = new Timer(true);
        final CountDownLatch ran = new CountDownLatch(1);
        TimerTask task = new TimerTask() { byte[] data = new byte[1024]; public void run() { ran.countDown(); } };
        timer.schedule(task, 10, 60000);
        ran.await();
        task.cancel();
        System.out.println("purged " + timer.purge());
        ScheduledExecutorService s = Executors.newSingleThreadScheduledExecutor();
        ScheduledFuture<String> f = s.schedule(() -> "done", 10, TimeUnit.MILLISECONDS);
        System.out.println(f.get());
        s.shutdown();
    }
}
