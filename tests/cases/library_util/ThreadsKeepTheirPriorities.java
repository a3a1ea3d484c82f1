// jdk: 21 25
import java.util.*;

public class ThreadsKeepTheirPriorities {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    public static void main(String[] args) throws Exception {
        ThreadGroup group = new ThreadGroup("quiet");
        group.setMaxPriority(3);
        Thread low = Thread.ofPlatform().group(group).priority(8).uncaughtExceptionHandler((thread, failure) -> {}).name("low").unstarted(() -> {});
        show("capped", () -> low.getPriority() + " " + low.getThreadGroup() + new Thread(group, "next").getPriority());
        Thread virtual = Thread.ofVirtual().uncaughtExceptionHandler((thread, failure) -> {}).name("v").unstarted(() -> {});
        virtual.setPriority(9);
        show("virtual", virtual::getPriority);
        show("daemon", () -> { virtual.setDaemon(false); return null; });
        show("stop", () -> { low.stop(); return null; });
    }
}
