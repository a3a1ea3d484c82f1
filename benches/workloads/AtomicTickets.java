// Shows threads sharing work and results through atomic variables.
import java.util.concurrent.atomic.*;

public class AtomicTickets {
    public static void main(String[] args) throws InterruptedException {
        AtomicInteger next = new AtomicInteger();
        AtomicLong sum = new AtomicLong(), largest = new AtomicLong();
        Runnable worker = () -> {
            for (int n; (n = next.incrementAndGet()) <= 700_000; ) {
                long value = (long) n * n % 1_000_003;
                sum.addAndGet(value);
                largest.accumulateAndGet(value, Math::max);
            }
        };
        Thread[] threads = {new Thread(worker), new Thread(worker), new Thread(worker)};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(sum + " " + largest);
    }
}
