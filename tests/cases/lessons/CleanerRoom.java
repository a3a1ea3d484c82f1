// jdk: 17
import java.lang.ref.Cleaner;
import java.util.concurrent.*;

public class CleanerRoom {
    static final Cleaner CLEANER = Cleaner.create();
    static final BlockingQueue<String> LOG = new LinkedBlockingQueue<>();

    record State(String name) implements Runnable {
        public void run() {
            LOG.add(this + " cleaned on " + Thread.currentThread().getName());
        }
    }

    static class Room implements AutoCloseable {
        private final Cleaner.Cleanable cleanable;
        Room(String name) { cleanable = CLEANER.register(this, new State(name)); }
        public void close() { cleanable.clean(); }
    }

    public static void main(String[] args) throws InterruptedException {
        try (var room = new Room("adult")) {
            room.close();
        }
        System.out.println(LOG.take());
        new Room("teenager");
        System.gc();
        System.out.println(LOG.poll(2, TimeUnit.SECONDS));
    }
}
