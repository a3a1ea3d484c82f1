public class Workers {
    static final ThreadLocal<int[]> SCRATCH = new ThreadLocal<>();

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            SCRATCH.set(new int[100]);
            System.out.println(Thread.currentThread().getName() + " has " + SCRATCH.get().length);
        });
        worker.start();
        worker.join();
        System.out.println("main has " + SCRATCH.get());
    }
}
