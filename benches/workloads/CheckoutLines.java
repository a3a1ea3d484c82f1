// Simulates a shop's checkouts, keeping the tills in a PriorityQueue by when they are free.
import java.util.PriorityQueue;
import java.util.Random;

public class CheckoutLines {
    static final int CUSTOMERS = 1000000;
    static final int TILLS = 12;

    record Till(int number, long freeAt) implements Comparable<Till> {
        @Override
        public int compareTo(Till other) {
            int byTime = Long.compare(freeAt, other.freeAt);
            return byTime != 0 ? byTime : Integer.compare(number, other.number);
        }
    }

    public static void main(String[] args) {
        PriorityQueue<Till> tills = new PriorityQueue<>();
        for (int number = 1; number <= TILLS; number++) {
            tills.add(new Till(number, 0));
        }
        Random random = new Random(23);
        long now = 0;
        long totalWait = 0;
        long longestWait = 0;
        for (int i = 0; i < CUSTOMERS; i++) {
            now += random.nextInt(21);
            Till till = tills.remove();
            long wait = Math.max(0, till.freeAt() - now);
            totalWait += wait;
            longestWait = Math.max(longestWait, wait);
            tills.add(new Till(till.number(), now + wait + 30 + random.nextInt(160)));
        }
        System.out.println("Total wait " + totalWait + " s, longest " + longestWait + " s");
    }
}
