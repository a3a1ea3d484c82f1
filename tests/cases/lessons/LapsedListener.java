// jdk: 17
import java.beans.*;
import java.lang.ref.WeakReference;
public class LapsedListener {
    static final PropertyChangeSupport MODEL = new PropertyChangeSupport("model");
    static class View implements PropertyChangeListener {
        byte[] pixels = new byte[1 << 16];
        public void propertyChange(PropertyChangeEvent e) { System.out.println(e.getPropertyName() + ": " + e.getOldValue() + " -> " + e.getNewValue()); }
    }
    public static void main(String[] args) {
        View v = new View();
        MODEL.addPropertyChangeListener(v);
        var ref = new WeakReference<>(v);
        v = null; System.gc();
        MODEL.firePropertyChange("size", 1, 2);
        MODEL.removePropertyChangeListener(ref.get());
        System.gc();
        System.out.println("freed " + ref.refersTo(null));
    }
}
