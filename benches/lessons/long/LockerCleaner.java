import java.lang.ref.Cleaner;
import java.util.BitSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Close resources explicitly; keep a cleaner only as a safety net. */
public class LockerCleaner {
    static final class LockerRoom {
        private final BitSet taken = new BitSet();

        synchronized int take() {
            int number = taken.nextClearBit(0);
            taken.set(number);
            return number;
        }

        synchronized void giveBack(int number) {
            taken.clear(number);
        }

        @Override public synchronized String toString() {
            return "taken " + taken;
        }
    }

    static final class Locker implements AutoCloseable {
        private static final Cleaner CLEANER = Cleaner.create();

        // Must not refer to the Locker, or the Locker would never become unreachable.
        private record Release(LockerRoom room, int number, CountDownLatch done)
                implements Runnable {
            @Override public void run() {
                room.giveBack(number);
                done.countDown();
            }
        }

        private final Release release;
        private final Cleaner.Cleanable cleanable;
        private boolean closed;

        Locker(LockerRoom room, CountDownLatch done) {
            release = new Release(room, room.take(), done);
            cleanable = CLEANER.register(this, release);
        }

        void store(String item) {
            if (closed) {
                throw new IllegalStateException("locker " + release.number() + " is closed");
            }
            System.out.println(item + " goes into locker " + release.number());
        }

        @Override public void close() {
            closed = true;
            cleanable.clean();
        }
    }

    static void forgetfulVisitor(LockerRoom room, CountDownLatch done) {
        new Locker(room, done).store("umbrella");
    }

    public static void main(String[] args) throws InterruptedException {
        LockerRoom room = new LockerRoom();
        CountDownLatch both = new CountDownLatch(2);
        Locker escaped;
        try (Locker a = new Locker(room, both); Locker b = new Locker(room, both)) {
            a.store("coat");
            b.store("boots");
            escaped = b;
            System.out.println(room);
        }
        System.out.println(room + ", pending releases " + both.getCount());
        escaped.close(); // harmless: the action runs at most once
        try {
            escaped.store("hat");
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }

        CountDownLatch rescued = new CountDownLatch(1);
        forgetfulVisitor(room, rescued);
        for (int attempt = 0; attempt < 10; attempt++) {
            System.gc();
            if (rescued.await(100, TimeUnit.MILLISECONDS)) {
                break;
            }
        }
        System.out.println("after the safety net: " + room);
    }
}
