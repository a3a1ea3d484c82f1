import java.lang.ref.WeakReference;

public class Weak {
    public static void main(String[] args) {
        Object strong = new Object();
        WeakReference<Object> weak = new WeakReference<>(strong);
        System.gc();
        System.out.println("held: " + (weak.get() != null));
        strong = null;
        System.gc();
        System.out.println("dropped: " + weak.get());
    }
}
