// jdk: 25
import java.lang.foreign.*;
public class OffHeapArena {
    public static void main(String[] args) {
        MemorySegment leaked;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment seg = arena.allocate(ValueLayout.JAVA_INT, 10);
            for (int i = 0; i < 10; i++) seg.setAtIndex(ValueLayout.JAVA_INT, i, i * i);
            System.out.println(seg.byteSize() + " " + seg.isNative() + " " + seg.getAtIndex(ValueLayout.JAVA_INT, 7));
            leaked = seg;
        }
        try { leaked.get(ValueLayout.JAVA_INT, 0); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
    }
}
