// jdk: 25
import java.util.*;
public class LruBounded {
    record Key(String user, int page) {}
    public static void main(String[] args) {
        var cache = new LinkedHashMap<Key, byte[]>(16, .75f, true) {
            @Override protected boolean removeEldestEntry(Map.Entry<Key, byte[]> e) { return size() > 3; }
        };
        for (int p : new int[]{1, 2, 3, 1, 4, 5}) cache.computeIfAbsent(new Key("ann", p), _ -> new byte[1024]);
        System.out.println(cache.keySet());
        System.out.println(cache.firstEntry().getKey() + " " + cache.sequencedKeySet().reversed());
        System.out.printf("%,d bytes%n", cache.size() * 1024);
    }
}
