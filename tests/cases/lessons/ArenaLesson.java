// jdk: 25
import java.lang.foreign.*;

/** Off-heap memory with a deterministic lifetime. */
public class ArenaLesson {
    public static void main(String[] args) {
        MemorySegment squares;
        try (Arena arena = Arena.ofConfined()) {
            squares = arena.allocate(ValueLayout.JAVA_INT, 8);
            for (int i = 0; i < 8; i++) {
                squares.setAtIndex(ValueLayout.JAVA_INT, i, i * i);
            }
            System.out.println("native: " + squares.isNative());
            System.out.println("bytes: " + squares.byteSize());
            System.out.println(squares.getAtIndex(ValueLayout.JAVA_INT, 7));
        }
        try {
            squares.get(ValueLayout.JAVA_INT, 0);
        } catch (IllegalStateException e) {
            System.out.println("after close: " + e.getMessage());
        }
    }
}
