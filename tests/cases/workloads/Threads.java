// jdk: 17
// Four threads that share a counter under one monitor.
public class Threads {
    static class Counter {
        private long total;
        synchronized void add(int amount) { total += amount; }
    }

    public static void main(String[] args) throws InterruptedException {
        Counter counter = new Counter();
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = new Thread(() -> {
                for (int step = 0; step < 1000000; step++) counter.add(step & 7);
            });
            workers[i].start();
        }
        for (Thread worker : workers) worker.join();
        System.out.println(counter.total);
    }
}
