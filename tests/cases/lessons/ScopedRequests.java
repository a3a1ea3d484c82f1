// jdk: 25
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;

public class ScopedRequests {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static final ThreadLocal<int[]> SCRATCH = new ThreadLocal<>();

    public static void main(String[] args) throws Exception {
        var buffers = new LongAdder();
        try (var pool = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 200; i++) {
                pool.execute(() -> {
                    if (SCRATCH.get() == null) {
                        SCRATCH.set(new int[256]);
                        buffers.increment();
                    }
                });
            }
        }
        System.out.println("one buffer per virtual thread: " + buffers.sum());
        ScopedValue.where(USER, "ada").run(() -> System.out.println(USER.get()));
        System.out.println(USER.orElse("unbound"));
    }
}
