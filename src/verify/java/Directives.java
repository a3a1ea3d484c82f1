package jmem;

import java.io.PrintStream;
import java.util.ArrayList;

/**
 * What a spec's directives do on a real JVM. It is Java 7, and once started it allocates as little
 * as it can, since it shares the heap that is being measured and must work when that is full.
 *
 * <p>A result is a line on standard error: a control character, a letter for its kind, the claim's
 * number, a space and some text.
 */
public final class Directives implements Runnable {
    private static final int ALL = -1;
    private static final int NONE = -2;
    private static final int ONLY = Integer.parseInt(System.getProperty("jmem.claim", "-1"));

    private static final PrintStream RESULTS = System.err;
    private static final Thread MAIN = Thread.currentThread();
    private static final byte[] LINE = new byte[400];
    private static final ArrayList<Thread> PAUSED = new ArrayList<Thread>();

    /** Above the bits for the letters, a claim's answers are counted up to more than jmem allows. */
    private static final int ONE_ANSWER = 1 << 22;
    private static final int MOST_ANSWERS = 255 * ONE_ANSWER;

    /** For each claim, a bit for each kind of result that has been written. */
    private static int[] written;
    /** What the queries of the current directive have answered. */
    static final StringBuilder NOTES = new StringBuilder(120);
    static boolean readsHeap;
    private static boolean hasUndertaker;
    private static int patience = 50;

    /** The body of a thread block. */
    public abstract static class Block {
        protected final Object[] locals$;

        protected Block(Object... locals) {
            locals$ = locals;
        }

        protected abstract void start$() throws Throwable;
    }

    private Block block;

    private Directives(Block block) {
        this.block = block;
    }

    /** Runs before the program, and takes each path that must work later on a full heap. */
    public static void start(int claims, boolean needsHeap, boolean hasFinalizers) {
        written = new int[claims + 1];
        if (ONLY == NONE) return;
        if (needsHeap) Query.start(hasFinalizers);
        nap(0);
        wants(claims);
        caught(claims, new Error(""));
        threw(claims, new Error(""));
    }

    public static boolean wants(int claim) {
        return (ONLY == ALL || ONLY == claim) && looks();
    }

    public static boolean looks() {
        NOTES.setLength(0);
        if (readsHeap) Heap.beginLooking();
        return ONLY != NONE;
    }

    public static void verdict(int claim, boolean held) {
        write(claim, held ? 'T' : 'F', NOTES);
    }

    public static void answer(int claim, Object answer) {
        boolean isArray = answer != null && answer.getClass().isArray();
        write(claim, 'A', isArray ? elements(answer) : String.valueOf(answer));
    }

    /** As the simulator writes an array. */
    private static String elements(Object value) {
        if (value instanceof String) return "\"" + value + "\"";
        if (value instanceof Character) return "'" + value + "'";
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        StringBuilder text = new StringBuilder("{");
        for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
            text.append(i > 0 ? ", " : "").append(elements(java.lang.reflect.Array.get(value, i)));
        }
        return text.append('}').toString();
    }

    public static void threw(int claim, Throwable thrown) {
        if (thrown instanceof UnsupportedOperationException && NOTES.indexOf("?") == 0) {
            write(claim, 'U', thrown.getMessage());
        } else {
            write(claim, 'E', thrown.getClass().getName());
        }
    }

    /** Declares everything, so that javac allows a catch of any class around it. */
    public static void nothingThrown(int claim) throws Throwable {
        write(claim, 'N', null);
    }

    public static void caught(int claim, Throwable thrown) {
        write(claim, 'C', thrown.getMessage());
    }

    private static synchronized void write(int claim, char kind, CharSequence text) {
        if (readsHeap) Heap.endLooking();
        int step = kind == 'A' ? ONE_ANSWER : 1 << kind - 'A';
        boolean isRepeat = kind == 'A' ? written[claim] >= MOST_ANSWERS : (written[claim] & step) != 0;
        if (ONLY == NONE || isRepeat) return;
        written[claim] += step;
        int length = 0;
        LINE[length++] = 1;
        LINE[length++] = (byte) kind;
        for (int unit = 100000; unit > 0; unit /= 10) LINE[length++] = (byte) ('0' + claim / unit % 10);
        LINE[length++] = ' ';
        for (int i = 0; text != null && i < text.length() && length + 4 < LINE.length; i++) {
            int c = Character.codePointAt(text, i);
            if (c > 0xFFFF) i++;
            length = encode(c < ' ' ? ' ' : c >= 0xD800 && c < 0xE000 ? 0xFFFD : c, length);
        }
        LINE[length++] = '\n';
        RESULTS.write(LINE, 0, length);
    }

    /** Adds a character in UTF-8. */
    private static int encode(int c, int length) {
        int following = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
        LINE[length++] = (byte) (following == 0 ? c : 0xFF80 >> following | c >> 6 * following);
        while (following-- > 0) LINE[length++] = (byte) (0x80 | c >> 6 * following & 0x3F);
        return length;
    }

    public static void minorGc() {
        Heap.collectYoung();
        awaitCleaners();
    }

    public static void fullGc() {
        System.gc();
        awaitCleaners();
    }

    /** The JVM's own threads enqueue references and free direct memory after a collection. */
    private static void awaitCleaners() {
        if (patience-- > 0) nap(25);
    }

    public static void thread(String name, Block block) {
        Thread thread = new Thread(new Directives(block), name);
        thread.start();
        awaitRest(thread);
    }

    public static void pause() {
        synchronized (PAUSED) {
            if (!hasUndertaker) {
                hasUndertaker = true;
                Thread undertaker = new Thread(new Directives(null));
                undertaker.setDaemon(true);
                undertaker.start();
            }
            PAUSED.add(Thread.currentThread());
            boolean interrupted = false;
            while (PAUSED.contains(Thread.currentThread())) {
                try {
                    PAUSED.wait();
                } catch (InterruptedException interruption) {
                    interrupted = true;
                }
            }
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    public static void resume(String name) {
        Thread thread = null;
        synchronized (PAUSED) {
            for (int i = 0; i < PAUSED.size() && thread == null; i++) {
                if (PAUSED.get(i).getName().equals(name)) thread = PAUSED.remove(i);
            }
            PAUSED.notifyAll();
        }
        if (thread != null) awaitRest(thread);
    }

    /** Waits until the thread has ended, or has been seen waiting several times in a row. */
    private static void awaitRest(Thread thread) {
        for (int calm = 0; calm < 8 && thread.isAlive(); nap(3)) {
            Thread.State state = thread.getState();
            calm = state == Thread.State.RUNNABLE || state == Thread.State.TERMINATED ? 0 : calm + 1;
        }
    }

    private static void nap(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        if (block == null) endWhenAllArePaused();
        try {
            block.start$();
        } catch (Throwable thrown) {
            Directives.<Error>rethrow(thrown);
        } finally {
            block = null;
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** A paused thread doesn't hold up the end of the run. */
    private static void endWhenAllArePaused() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (holdsUp(MAIN)) nap(10);
        for (boolean busy = true; busy; nap(10)) {
            Thread[] threads = new Thread[group.activeCount() + 8];
            busy = false;
            for (int i = group.enumerate(threads) - 1; i >= 0; i--) busy |= holdsUp(threads[i]);
        }
        System.exit(0);
    }

    private static boolean holdsUp(Thread thread) {
        synchronized (PAUSED) {
            if (!thread.isAlive() || thread.isDaemon() || PAUSED.contains(thread)) return false;
        }
        return thread == MAIN || !thread.getName().equals("DestroyJavaVM");
    }
}
