// Shows four threads moving money between accounts with synchronized methods.
public class SynchronizedBank {
    private final long[] balances = new long[16];

    synchronized void transfer(int from, int to, int amount) {
        balances[from] -= amount;
        balances[to] += amount;
    }

    public static void main(String[] args) throws InterruptedException {
        SynchronizedBank bank = new SynchronizedBank();
        Thread[] tellers = new Thread[4];
        for (int t = 0; t < tellers.length; t++) {
            int id = t;
            tellers[t] = new Thread(() -> {
                for (int i = 0; i < 500_000; i++) bank.transfer((i + id) % 16, i % 13, i % 50);
            });
            tellers[t].start();
        }
        for (Thread teller : tellers) teller.join();
        long checksum = 0;
        for (long balance : bank.balances) checksum = checksum * 31 + balance;
        System.out.println(checksum);
    }
}
