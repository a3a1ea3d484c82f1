// flags: -Xms20m -Xmx20m -XX:+UseSerialGC
// Shows that a weak reference is cleared by a collection, a soft one when memory runs short.
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;

public class WeakAndSoft {
    static final int MB = 1024 * 1024;

    static String state(Reference<?> reference) {
        return reference.get() == null ? "cleared" : "present";
    }

    public static void main(String[] args) {
        Reference<byte[]> weak = new WeakReference<>(new byte[MB]);
        Reference<byte[]> soft = new SoftReference<>(new byte[9 * MB]);
        System.out.println("at first: weak " + state(weak) + ", soft " + state(soft));

        System.gc();
        System.out.println("after a collection: weak " + state(weak) + ", soft " + state(soft));

        byte[] needed = new byte[11 * MB];
        System.out.println("after taking " + needed.length / MB + " MB: soft " + state(soft));
    }
}
