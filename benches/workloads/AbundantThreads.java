// Four threads share the search for abundant numbers and add to a synchronized tally.
public class AbundantThreads {
    static final int LIMIT = 300000;
    static final int THREADS = 4;

    private static int found;

    static synchronized void countOne() {
        found++;
    }

    static boolean isAbundant(int number) {
        int sum = 1;
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                int partner = number / divisor;
                sum += partner == divisor ? divisor : divisor + partner;
            }
        }
        return sum > number;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] workers = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            int first = 2 + i;
            workers[i] = new Thread(() -> {
                for (int number = first; number <= LIMIT; number += THREADS) {
                    if (isAbundant(number)) {
                        countOne();
                    }
                }
            });
            workers[i].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
        System.out.println("Abundant numbers up to " + LIMIT + ": " + found);
    }
}
