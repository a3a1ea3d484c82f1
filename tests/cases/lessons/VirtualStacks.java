// jdk: 25
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.time.Duration;
public class VirtualStacks {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    public static void main(String[] args) throws Exception {
        var sum = new LongAdder();
        try (var ex = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 20; i++) { int n = i; ex.submit(() -> { Thread.sleep(Duration.ofMillis(5)); sum.add(n); return n; }); }
        }
        System.out.println(sum);
        Thread t = Thread.ofVirtual().name("v").start(() -> IO.println(Thread.currentThread().isVirtual()));
        t.join();
        ScopedValue.where(USER, "duke").run(() -> IO.println(USER.get()));
        IO.println(USER.isBound());
    }
}
