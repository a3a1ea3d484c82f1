// flags: -Xmx128m
// Listeners that keep their windows alive.
import java.util.Vector;

public class Listeners {
    static final Vector<Runnable> LISTENERS = new Vector<>();

    static class Window {
        final char[] title = new char[20];
        int redraws;

        Window() { LISTENERS.add(() -> redraws++); }
    }

    public static void main(String[] args) {
        while (true) new Window();
    }
}
