// jdk: 17
// Threads: four clerks update a shared till under its monitor and count with an atomic.
import java.util.concurrent.atomic.AtomicInteger;

public class TicketCounters {
    static class Till {
        private long takings;
        synchronized void add(int price) { takings += price; }
        synchronized long takings() { return takings; }
    }
    public static void main(String[] args) throws InterruptedException {
        Till till = new Till();
        AtomicInteger groups = new AtomicInteger();
        Thread[] clerks = new Thread[4];
        for (int c = 0; c < clerks.length; c++) {
            int base = 5 + c;
            clerks[c] = new Thread(() -> {
                for (int i = 0; i < 600_000; i++) {
                    till.add(base + i % 7);
                    if (i % 10 == 0) groups.incrementAndGet();
                }
            });
            clerks[c].start();
        }
        for (Thread clerk : clerks) clerk.join();
        System.out.println(till.takings() + " " + groups.get());
    }
}
