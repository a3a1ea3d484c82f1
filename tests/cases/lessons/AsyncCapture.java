// jdk: 17
import java.util.*;
import java.util.concurrent.*;
public class AsyncCapture {
    public static void main(String[] args) throws Exception {
        ExecutorService ex = Executors.newFixedThreadPool(2);
        List<String> shared = new CopyOnWriteArrayList<>();
        int local = 20;
        CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> { shared.add("a"); return local + 1; }, ex);
        CompletableFuture<Integer> b = a.thenApply(x -> x * 2);
        System.out.println(b.thenCombine(a, Integer::sum).join() + " " + shared);
        System.out.println(CompletableFuture.<String>supplyAsync(() -> { throw new IllegalStateException("boom"); }).exceptionally(Throwable::getMessage).get());
        ex.shutdown();
    }
}
