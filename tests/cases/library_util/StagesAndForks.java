// jdk: 21 25
import java.util.*;
import java.util.concurrent.*;

public class StagesAndForks {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static String state(Object future) { return future.toString().replaceAll("^[^\\[]*", ""); }

    static class Failing extends RecursiveTask<Integer> {
        protected Integer compute() { throw new IllegalStateException("boom"); }
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> one = CompletableFuture.completedFuture(1), never = new CompletableFuture<>(), bad = new CompletableFuture<>();
        bad.completeExceptionally(new ArithmeticException());
        CompletionStage<Integer> stage = one;
        show("either", () -> stage.applyToEither(never, n -> n + 1).toCompletableFuture().join() + " " + never.acceptEitherAsync(one, System.out::println).join());
        show("both", () -> one.thenAcceptBoth(stage, (a, b) -> System.out.println(a + b)).isDone() + " " + one.runAfterBoth(never, () -> {}).isDone());
        show("combine", () -> one.thenCombineAsync(bad, Integer::sum).join());
        show("compose", () -> one.thenComposeAsync(n -> stage).get() + " " + one.thenCompose(n -> bad).handleAsync((n, failure) -> failure).get());
        show("skips the executor", () -> bad.thenApplyAsync(n -> n, task -> System.out.println("asked")).isCompletedExceptionally());
        show("recovers", () -> bad.exceptionallyCompose(failure -> one).join() + " " + bad.exceptionallyAsync(failure -> 2).join());
        show("suppressed", () -> bad.whenComplete((n, failure) -> { throw new IllegalStateException(); })
                .handle((n, failure) -> Arrays.toString(failure.getCause().getSuppressed())).join());
        CompletableFuture<Integer> open = new CompletableFuture<>();
        open.thenApply(n -> n);
        CompletableFuture<Integer> copy = open.copy();
        show("text", () -> state(one) + state(bad) + state(open) + open.getNumberOfDependents());
        open.completeAsync(() -> 3).join();
        show("copy", copy::join);
        open.obtrudeValue(4);
        show("obtruded", open::join);

        CompletionStage<Integer> minimal = CompletableFuture.completedStage(1).thenCombine(one.minimalCompletionStage(), Integer::sum);
        show("minimal", () -> minimal.toCompletableFuture().join() + " " + TimeUnit.of(TimeUnit.DAYS.toChronoUnit()));
        show("cast", () -> ((CompletableFuture<Integer>) minimal).join());

        ExecutorService pool = Executors.newFixedThreadPool(2);
        Callable<String> slow = () -> { Thread.sleep(5000); return "slow"; };
        show("any", () -> pool.invokeAny(List.of(slow, () -> "quick"), 2, TimeUnit.SECONDS));
        show("late", () -> pool.invokeAny(List.of(slow), 20, TimeUnit.MILLISECONDS));
        Future<String> cancelled = pool.submit(slow);
        cancelled.cancel(true);
        show("task", () -> state(cancelled));
        pool.shutdown();
        show("units", () -> TimeUnit.MILLISECONDS.convert(java.time.Duration.ofNanos(-1_500_000)) + " " + TimeUnit.MINUTES.convert(java.time.Duration.ofSeconds(150)));

        ForkJoinPool forks = new ForkJoinPool(2, owner -> new ForkJoinWorkerThread(owner) {}, null, false);
        show("worker", () -> forks.submit(() -> Thread.currentThread().getName() + ForkJoinTask.inForkJoinPool() + (ForkJoinTask.getPool() == forks)).get().replaceAll("\\d", ""));
        Failing here = new Failing(), there = new Failing();
        show("own thread", here::invoke);
        forks.execute(there);
        while (!there.isDone()) Thread.sleep(1);
        show("other thread", there::join);
        show("asked", () -> there.isCompletedAbnormally() + " " + there.getException().getCause());
        show("get", there::get);
        there.reinitialize();
        there.complete(5);
        show("completed", () -> there.join() + " " + there.isCompletedNormally());
        List<ForkJoinTask<Integer>> tasks = List.of(ForkJoinTask.adapt(() -> 1), ForkJoinTask.adapt(() -> 2));
        show("all", () -> ForkJoinTask.invokeAll(tasks).stream().mapToInt(ForkJoinTask::join).sum());
        show("quiet", () -> forks.awaitQuiescence(5, TimeUnit.SECONDS));
        forks.shutdown();
        show("rejected", () -> forks.submit(() -> 1));
    }
}
