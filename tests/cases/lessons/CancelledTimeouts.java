// jdk: 17
import java.util.*;
import java.util.concurrent.*;
public class CancelledTimeouts {
    public static void main(String[] args) {
        var timer = new ScheduledThreadPoolExecutor(1);
        for (int i = 0; i < 20; i++) { byte[] request = new byte[1024]; timer.schedule(() -> request.length, 1, TimeUnit.HOURS).cancel(false); }
        System.out.println("queued after cancel: " + timer.getQueue().size());
        timer.purge(); System.out.println(timer.getQueue().size() + " " + timer.shutdownNow());
    }
}
