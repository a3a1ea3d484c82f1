// jdk: 25
import java.util.*;

public class LruAndViews {
    public static void main(String[] args) {
        var lru = new LinkedHashMap<String, byte[]>(4, 0.75f, true) {
            int evictions;

            @Override
            protected boolean removeEldestEntry(Map.Entry<String, byte[]> e) {
                return size() > 3 && ++evictions > 0;
            }
        };
        for (String page : "a b c a d e a".split(" ")) {
            lru.computeIfAbsent(page, _ -> new byte[1024]);
        }
        System.out.println(lru.sequencedKeySet().reversed() + " evicted " + lru.evictions);
        List<Integer> big = new ArrayList<>(Collections.nCopies(1000, 7));
        List<Integer> view = big.subList(0, 2); // pins all of big
        List<Integer> copy = List.copyOf(view);
        big.clear();
        try {
            System.out.println(view);
        } catch (ConcurrentModificationException e) {
            System.out.println(view.getClass().getName() + " is stale; the copy is " + copy);
        }
    }
}
