// flags: -Xmx128m
// A hash set of boxed numbers that outgrows the heap.
import java.util.*;

public class BoxedSet {
    static Set<Long> seen = new HashSet<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) seen.add(n * 2_654_435_761L);
    }
}
