// jdk: 25
import java.lang.foreign.*;
import static java.lang.foreign.ValueLayout.*;
public class SharedArenaCounters {
    public static void main(String[] args) throws InterruptedException {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment s = arena.allocate(2 * JAVA_LONG.byteSize());
            Thread t = Thread.ofPlatform().start(() -> s.set(JAVA_LONG, 8, 99L)); t.join();
            System.out.println(s.asSlice(8).get(JAVA_LONG, 0) + " " + s.scope().isAlive());
            try { s.get(JAVA_LONG, 16); } catch (IndexOutOfBoundsException e) { System.out.println("bounds are checked"); }
            System.out.println(arena.allocateFrom("héllo").byteSize());
        }
    }
}
