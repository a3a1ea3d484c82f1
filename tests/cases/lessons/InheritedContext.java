// jdk: 17
import java.util.concurrent.*;
public class InheritedContext {
    static final InheritableThreadLocal<StringBuilder> CTX = new InheritableThreadLocal<>();
    public static void main(String[] args) throws Exception {
        CTX.set(new StringBuilder("req-1"));
        ExecutorService pool = Executors.newSingleThreadExecutor();
        CompletionService<String> cs = new ExecutorCompletionService<>(pool);
        cs.submit(() -> CTX.get().append("!").toString()); System.out.println(cs.take().get() + " " + CTX.get());
        CTX.set(new StringBuilder("req-2"));
        cs.submit(() -> CTX.get().toString()); System.out.println("worker still sees " + cs.take().get());
        pool.shutdown();
    }
}
