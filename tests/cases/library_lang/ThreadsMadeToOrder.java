// jdk: 21 25
import java.lang.ref.Cleaner;
import java.util.concurrent.*;

public class ThreadsMadeToOrder {
    static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>() {
        protected String childValue(String parent) { return parent + "'s child"; }
    };

    public static void main(String[] args) throws Exception {
        USER.set("ann");
        Runnable show = () -> System.out.println(USER.get());
        for (boolean inherit : new boolean[] {true, false}) {
            Thread.ofVirtual().inheritInheritableThreadLocals(inherit).start(show).join();
            Thread.ofPlatform().inheritInheritableThreadLocals(inherit).daemon().start(show).join();
            Thread plain = new Thread(null, show, "plain", 0, inherit);
            plain.start();
            plain.join();
        }
        USER.remove();

        BlockingQueue<String> log = new LinkedBlockingQueue<>();
        Cleaner cleaner = Cleaner.create(task -> new Thread(task, "janitor"));
        cleaner.register(new Object(), () -> log.add(Thread.currentThread().getName() + " " + Thread.currentThread().isDaemon()));
        System.gc();
        System.out.println(log.take());
    }
}
