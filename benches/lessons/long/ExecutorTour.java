import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Exam objective: Runnable, Callable, executors, platform and virtual threads. */
public class ExecutorTour {
    static void singleThread() throws Exception {
        ExecutorService keeper = Executors.newSingleThreadExecutor();
        try {
            Future<?> chore = keeper.submit(() -> System.out.println("sweeping"));
            System.out.println("a Runnable yields " + chore.get());

            CountDownLatch delivery = new CountDownLatch(1);
            Future<String> lunch = keeper.submit(() -> {
                delivery.await();
                return "hay";
            });
            try {
                lunch.get(20, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                System.out.println("timed out, done: " + lunch.isDone());
            }
            Future<String> nap = keeper.submit(() -> "zzz");
            System.out.println("cancelled while queued: " + nap.cancel(false));
            delivery.countDown();
            System.out.println("lunch is " + lunch.get());
        } finally {
            keeper.shutdown();
        }
        System.out.println("terminated: " + keeper.awaitTermination(1, TimeUnit.SECONDS));
        try {
            keeper.execute(() -> { });
        } catch (RejectedExecutionException e) {
            System.out.println("no work accepted after shutdown");
        }
    }

    static void pool() throws InterruptedException {
        List<Callable<Integer>> portions = new ArrayList<>();
        for (int animals : new int[] {4, 0, 6}) {
            portions.add(() -> 120 / animals);
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            for (Future<Integer> portion : pool.invokeAll(portions)) {
                try {
                    System.out.println("portion " + portion.get());
                } catch (ExecutionException e) {
                    System.out.println("failed with " + e.getCause());
                }
            }
        }
    }

    static void virtualThreads() throws InterruptedException {
        AtomicLong takings = new AtomicLong();
        try (var visitors = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.rangeClosed(1, 100).forEach(i -> visitors.submit(() -> takings.addAndGet(i)));
        }
        System.out.println("takings " + takings);
        Runnable introduce = () -> {
            Thread me = Thread.currentThread();
            System.out.println(me.getName() + " virtual=" + me.isVirtual() + " " + me.isDaemon());
        };
        introduce.run();
        Thread.ofPlatform().name("warden").start(introduce).join();
        Thread.ofVirtual().name("guest").start(introduce).join();
    }

    public static void main(String[] args) throws Exception {
        singleThread();
        pool();
        virtualThreads();
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            System.out.println(timer.schedule(() -> "bell", 15, TimeUnit.MILLISECONDS).get());
        }
    }
}
