// jdk: 8 25
// flags: -Xmx8m -Xss256k
// Monitors, handlers and threads stay sound when an error passes through them.
import java.util.ArrayList;
import java.util.List;

public class ErrorsWhileUnwinding {
    static synchronized void descend() { descend(); }

    static class Deep { static { descend(); } }

    static int overridden() {
        for (int i = 0; ; i++) {
            try {
                try {
                    throw new IllegalStateException();
                } finally {
                    if (i < 2) continue;
                }
            } catch (IllegalStateException e) {
                return i;
            }
        }
    }

    static void fill() {
        List<long[]> all = new ArrayList<>();
        while (true) all.add(new long[20000]);
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 2; i++) {
            try {
                new Deep();
            } catch (Error e) {
                System.out.println(e + " " + Thread.holdsLock(ErrorsWhileUnwinding.class));
            }
        }
        System.out.println(overridden());
        OutOfMemoryError last = null;
        for (int i = 0; i < 6; i++) {
            try {
                fill();
            } catch (OutOfMemoryError e) {
                System.out.println((e.getStackTrace().length > 0) + " " + (e == last) + " " + e.getCause());
                last = e;
            }
        }
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            System.out.println(thread.getName() + " " + error + " " + thread.isAlive());
            throw new IllegalStateException();
        });
        Thread worker = new Thread(new ThreadGroup("pool"), ErrorsWhileUnwinding::descend, "worker");
        worker.start();
        worker.join();
        System.out.println(Thread.currentThread().getStackTrace()[1].getMethodName() + " " + worker.getStackTrace().length);
        Object[] strings = new String[1];
        strings[0] = "fine";
        strings[0] = 1;
    }
}
