// flags: -Xms20m -Xmx20m -XX:MaxDirectMemorySize=32m
// Shows that a direct buffer keeps its bytes outside the heap, so it can be larger than the heap.
import java.nio.ByteBuffer;

public class OffHeapBuffer {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        try {
            ByteBuffer onHeap = ByteBuffer.allocate(24 * MB);
            System.out.println("heap buffer of " + onHeap.capacity() / MB + " MB");
        } catch (OutOfMemoryError e) {
            System.out.println("no room for a 24 MB heap buffer");
        }

        ByteBuffer direct = ByteBuffer.allocateDirect(24 * MB);
        System.out.println("direct buffer of " + direct.capacity() / MB + " MB");

        ByteBuffer view = direct.slice(MB, 16);
        view.putInt(0, 2048);
        System.out.println("a slice shares the same bytes: " + direct.getInt(MB));
    }
}
