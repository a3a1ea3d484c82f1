// flags: -Xmx128m
// Leak: closed dialogs never unsubscribe, so their listeners in an ArrayDeque keep them alive.
import java.util.ArrayDeque;
import java.util.Deque;

public class LapsedListeners {
    static final Deque<Runnable> THEME_LISTENERS = new ArrayDeque<>();

    static class Dialog {
        final char[] text = new char[40];
        boolean visible = true;

        Dialog() {
            THEME_LISTENERS.add(() -> text[0] = '*');
        }

        void close() {
            visible = false;
        }
    }

    public static void main(String[] args) {
        while (true) {
            new Dialog().close();
        }
    }
}
