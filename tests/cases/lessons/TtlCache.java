// jdk: 17
import java.time.*;
import java.util.*;
public class TtlCache {
    record Entry<V>(V value, Instant expires) {}
    public static void main(String[] args) {
        Instant t0 = Instant.parse("2024-01-01T00:00:00Z");
        Map<String, Entry<Integer>> cache = new TreeMap<>();
        for (int i = 1; i <= 4; i++) cache.put("k" + i, new Entry<>(i, t0.plus(Duration.ofMinutes(i))));
        cache.values().removeIf(e -> e.expires().isBefore(t0.plusSeconds(150)));
        System.out.println(cache);
    }
}
