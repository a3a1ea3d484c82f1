// jdk: 17
// Thread-local storage: one static field, a separate list for each thread.
import java.util.*;

public class ThreadNotebooks {
    static final ThreadLocal<List<String>> NOTES = ThreadLocal.withInitial(ArrayList::new);
    static void note(String text) {
        NOTES.get().add(text);
        System.out.println(Thread.currentThread().getName() + " has " + NOTES.get());
    }
    public static void main(String[] args) throws InterruptedException {
        note("plan");
        Thread helper = new Thread(() -> note("draft"), "helper");
        helper.start();
        helper.join();
        note("review");
        NOTES.remove();
        note("restart");
    }
}
