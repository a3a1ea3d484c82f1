// flags: -Xmx128m
// A queue of small arrays that outgrows the heap.
import java.util.*;

public class SmallBlocks {
    static Deque<byte[]> blocks = new ArrayDeque<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) blocks.addLast(new byte[64 + n % 64]);
    }
}
