// flags: -Xmx128m
// Reminders are kept sorted in a TreeSet, and those in the past are never removed.
import java.util.Set;
import java.util.TreeSet;

public class StaleReminders {
    record Reminder(long dueAt, String text) implements Comparable<Reminder> {
        @Override
        public int compareTo(Reminder other) {
            return Long.compare(dueAt, other.dueAt);
        }
    }

    public static void main(String[] args) {
        Set<Reminder> agenda = new TreeSet<>();
        for (long now = 0; ; now += 60) {
            agenda.add(new Reminder(now + 3600, "check the oven"));
        }
    }
}
