// jdk: 17
// Collections with boxing: counts merged into a hash map, then ranked in a tree map.
import java.util.*;

public class DiceHistogram {
    public static void main(String[] args) {
        Map<Integer, Long> counts = new HashMap<>();
        int seed = 7;
        for (int i = 0; i < 600_000; i++) {
            seed = seed * 1664525 + 1013904223;
            counts.merge((seed >>> 22) + (seed >>> 10 & 1023), 1L, Long::sum);
        }
        TreeMap<Long, Integer> ranks = new TreeMap<>();
        for (Map.Entry<Integer, Long> e : counts.entrySet())
            ranks.merge(e.getValue(), e.getKey(), Integer::sum);
        System.out.println(counts.size() + " " + ranks.lastEntry() + " " + ranks.hashCode());
    }
}
