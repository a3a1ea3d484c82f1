// jdk: 21 25
import java.util.concurrent.*;
import java.util.function.Supplier;

public class FuturesTellTheirState {
    static Object attempt(Supplier<Object> question) {
        try {
            return question.get();
        } catch (IllegalStateException refused) {
            return refused;
        }
    }

    static void show(Future<?> future) {
        Thread.currentThread().interrupt();
        System.out.println(future.state() + " | " + attempt(future::resultNow) + " | " + attempt(future::exceptionNow) + " " + Thread.interrupted());
    }

    static class Quotient extends RecursiveTask<Integer> {
        final int divisor;

        Quotient(int divisor) { this.divisor = divisor; }

        protected Integer compute() { return 6 / divisor; }
    }

    public static void main(String[] args) throws Exception {
        for (int divisor : new int[] {2, 0}) {
            FutureTask<Integer> task = new FutureTask<>(() -> 6 / divisor);
            show(task);
            task.run();
            show(task);
            show(CompletableFuture.completedFuture(6).thenApply(it -> it / divisor));
            Quotient forked = new Quotient(divisor);
            try {
                forked.invoke();
            } catch (ArithmeticException expected) {
                System.out.println("failed");
            }
            show(forked);
        }
        for (Future<?> future : new Future<?>[] {new FutureTask<>(() -> 1), new CompletableFuture<>(), new Quotient(1)}) {
            show(future);
            future.cancel(false);
            show(future);
        }

        System.out.println(new CompletableFuture<String>().completeOnTimeout("late", 5, TimeUnit.MILLISECONDS).join());
        System.out.println(new CompletableFuture<String>().orTimeout(5, TimeUnit.MILLISECONDS).handle((it, failure) -> failure).join());
        CompletableFuture<String> prompt = new CompletableFuture<String>().orTimeout(1, TimeUnit.HOURS);
        prompt.complete("in time");
        System.out.println(prompt.join());
        long start = System.nanoTime();
        Executor later = CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS);
        System.out.println(CompletableFuture.supplyAsync(() -> System.nanoTime() - start >= 20_000_000, later).join());
    }
}
