// Shows that each thread has its own ThreadLocal value, kept until removed or the thread ends.
public class PerThreadNotes {
    static final ThreadLocal<StringBuilder> NOTES = ThreadLocal.withInitial(StringBuilder::new);

    static void note(String word) {
        StringBuilder notes = NOTES.get().append('[').append(word).append(']');
        System.out.println(Thread.currentThread().getName() + ": " + notes);
    }

    public static void main(String[] args) throws InterruptedException {
        note("plan");

        Thread worker = new Thread(() -> {
            note("fetch");
            note("store");
        }, "worker");
        worker.start();
        worker.join();

        note("review");
        NOTES.remove();
        note("restart");
    }
}
