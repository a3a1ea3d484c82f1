// jdk: 25
import java.lang.ref.Cleaner;
import java.util.concurrent.*;
public class CleanRoom {
    static final Cleaner CLEANER = Cleaner.create();
    static final CountDownLatch DONE = new CountDownLatch(2);
    static final class Room implements AutoCloseable {
        private record State(int junk) implements Runnable { public void run() { System.out.println("Cleaning " + junk); DONE.countDown(); } }
        private final Cleaner.Cleanable cleanable;
        Room(int junk) { cleanable = CLEANER.register(this, new State(junk)); }
        public void close() { cleanable.clean(); }
    }
    public static void main(String[] args) throws Exception {
        try (var _ = new Room(7)) { System.out.println("Goodbye"); }
        new Room(99);
        System.gc();
        System.out.println(DONE.await(1, TimeUnit.SECONDS));
    }
}
