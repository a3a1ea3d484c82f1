// flags: -Xmx128m
// Three jobs arrive for each that is done.
import java.util.PriorityQueue;

public class Backlog {
    record Job(int due, double cost) implements Comparable<Job> {
        public int compareTo(Job other) { return Integer.compare(due, other.due); }
    }

    public static void main(String[] args) {
        PriorityQueue<Job> jobs = new PriorityQueue<>();
        for (int n = 0; ; n++) {
            jobs.add(new Job(n + n % 17 * 100, n * 0.5));
            if (n % 3 == 2) jobs.poll();
        }
    }
}
