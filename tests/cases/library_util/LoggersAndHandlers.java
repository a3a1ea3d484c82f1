// jdk: 8 21 25
import java.util.*;
import java.util.logging.*;

public class LoggersAndHandlers {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    public static void main(String[] args) {
        System.setProperty("java.util.logging.SimpleFormatter.format", "[%4$-7s] %3$s %2$s: %5$s%n");
        Logger leaf = Logger.getLogger("shop.till.drawer"), shop = Logger.getLogger("shop"), root = Logger.getLogger("");
        show("tree", () -> leaf.getParent().getName() + " " + (shop.getParent() == root) + root.getLevel() + leaf.getLevel() + root.getHandlers()[0].getClass());
        LogManager.getLogManager().reset();
        shop.addHandler(new Handler() {
            public void publish(LogRecord record) {
                show(record.getLevel() + " " + record.getLoggerName(), () -> new SimpleFormatter().formatMessage(record) + " in "
                        + record.getSourceClassName() + "." + record.getSourceMethodName() + " " + record.getThrown());
            }

            public void flush() {}
            public void close() {}
        });
        leaf.fine("too fine");
        leaf.log(Level.INFO, "{0} of {1}", new Object[] {1, "two"});
        shop.setLevel(Level.ALL);
        leaf.finest(() -> "lazy");
        leaf.entering("Till", "open", new Object[] {1, 2});
        leaf.throwing("Till", "open", new IllegalStateException("stuck"));
        leaf.setFilter(record -> !record.getMessage().contains("secret"));
        leaf.severe("a secret");
        leaf.setUseParentHandlers(false);
        StreamHandler out = new StreamHandler(System.out, new SimpleFormatter());
        leaf.addHandler(out);
        leaf.warning("buffered");
        leaf.config("below the handler's level");
        System.out.println("before the flush");
        out.flush();
        show("levels", () -> Level.parse("900") + " " + Level.parse("850").intValue() + " " + Logger.getGlobal().getName());
        show("unknown", () -> Level.parse("LOUD"));
    }
}
