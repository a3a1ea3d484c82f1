// jdk: 11 17 21 25
import java.util.concurrent.*;
import java.util.concurrent.locks.StampedLock;
import java.util.function.UnaryOperator;

public class StagesChainAndLetGo {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static int chain(UnaryOperator<CompletableFuture<Integer>> link) {
        CompletableFuture<Integer> head = new CompletableFuture<>(), tail = head;
        for (int i = 0; i < 3000; i++) tail = link.apply(tail);
        head.complete(0);
        return tail.getNow(-1);
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> never = new CompletableFuture<>(), one = CompletableFuture.completedFuture(1);
        show("apply", () -> chain(last -> last.thenApply(x -> x + 1)));
        show("compose", () -> chain(last -> last.thenCompose(x -> CompletableFuture.completedFuture(x + 1))));
        show("combine", () -> chain(last -> last.thenCombine(one, Integer::sum)));
        for (int i = 0; i < 3; i++) {
            show("poll", () -> never.get(1, TimeUnit.NANOSECONDS));
            CompletableFuture<Integer> other = new CompletableFuture<>();
            CompletableFuture<Object> first = CompletableFuture.anyOf(never, other);
            other.complete(i);
            show("any", first::join);
        }
        Thread.currentThread().interrupt();
        show("interrupted", never::get);
        show("dependents", never::getNumberOfDependents);
        CompletableFuture<Integer> minimal = (CompletableFuture<Integer>) one.minimalCompletionStage();
        show("minimal", minimal::isCancelled);
        show("minimal", minimal::getNumberOfDependents);
        show("minimal", () -> minimal.completeAsync(() -> 2));

        ForkJoinPool pool = new ForkJoinPool(1);
        show("joined", () -> pool.submit(() -> ForkJoinTask.getPool() == pool).join());
        CountDownLatch isShutDown = new CountDownLatch(1);
        pool.submit(() -> {
            isShutDown.await();
            return ForkJoinTask.adapt(() -> System.out.println("child")).fork();
        });
        pool.shutdown();
        isShutDown.countDown();
        show("ended", () -> pool.awaitTermination(5, TimeUnit.SECONDS));

        StampedLock lock = new StampedLock();
        show("views", () -> lock.asReadLock() == lock.asReadWriteLock().readLock() && lock.asWriteLock() == lock.asWriteLock());
        show("kind", () -> (Object) new LinkedTransferQueue<Integer>() instanceof ConcurrentLinkedQueue);
        show("kind", () -> (Object) new DelayQueue<Delayed>() instanceof PriorityBlockingQueue);
    }
}
