// Inner classes: a control framework whose events reach into their enclosing object.
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

public class CanalLock {
    private final Queue<Event> agenda = new PriorityQueue<>(Comparator.comparingInt(e -> e.due));
    private final List<String> log = new ArrayList<>();
    private int clock;
    private int level;

    abstract class Event {
        final int due;

        Event(int delay) {
            due = clock + delay;
        }

        abstract String happen();
    }

    class Fill extends Event {
        Fill() { super(3); }

        @Override String happen() {
            if (++level < 3) {
                agenda.add(new Fill());
            } else {
                agenda.add(new Event(1) {
                    @Override String happen() { return "upper gate opens"; }
                });
            }
            return "water at " + CanalLock.this.level;
        }
    }

    void announce(String boat, int delay) {
        class Arrival extends Event {
            Arrival() { super(delay); }

            @Override String happen() { return boat + " arrives"; }
        }
        agenda.add(new Arrival());
    }

    void run() {
        for (Event event; (event = agenda.poll()) != null; ) {
            clock = event.due;
            log.add("t=" + clock + " " + event.happen());
        }
    }

    Iterable<String> newestFirst() {
        return () -> new Iterator<>() {
            private int index = log.size();

            @Override public boolean hasNext() { return index > 0; }
            @Override public String next() { return log.get(--index); }
        };
    }

    record Summary(int events, int level) { } // nested, so no link to a lock

    static void report(String holder, WeakReference<CanalLock> watcher) {
        System.gc();
        System.out.println("holding " + holder + ", lock alive: " + (watcher.get() != null));
    }

    public static void main(String[] args) {
        CanalLock lock = new CanalLock();
        lock.announce("Kingfisher", 1);
        lock.announce("Otter", 7);
        lock.agenda.add(lock.new Fill());
        lock.run();
        for (String line : lock.newestFirst()) {
            System.out.println(line);
        }

        Summary summary = new Summary(lock.log.size(), lock.level);
        Event spare = lock.new Fill();
        WeakReference<CanalLock> watcher = new WeakReference<>(lock);
        lock = null;
        report("an inner object", watcher);
        System.out.println(spare.happen());
        spare = null;
        report("only a summary", watcher);
        System.out.println(summary);
    }
}
