// flags: -Xmx128m
// A sorted set of strings that outgrows the heap.
import java.util.*;

public class SortedNames {
    static Set<String> names = new TreeSet<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) names.add("name-" + n * 7919L % 100_000_007);
    }
}
