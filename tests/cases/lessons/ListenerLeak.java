// jdk: 8
import java.beans.*;
import java.lang.ref.WeakReference;

public class ListenerLeak {
    static final PropertyChangeSupport MODEL = new PropertyChangeSupport("model");

    static class Screen implements PropertyChangeListener {
        final byte[] pixels = new byte[64 << 10];

        public void propertyChange(PropertyChangeEvent e) {
            System.out.println(e.getPropertyName() + " -> " + e.getNewValue());
        }
    }

    public static void main(String[] args) {
        Screen screen = new Screen();
        MODEL.addPropertyChangeListener(screen);
        WeakReference<Screen> probe = new WeakReference<>(screen);
        screen = null;
        System.gc();
        MODEL.firePropertyChange("title", "a", "b");
        System.out.println("leaked: " + (probe.get() != null));
        MODEL.removePropertyChangeListener(probe.get());
        System.gc();
        System.out.println("leaked: " + (probe.get() != null));
    }
}
