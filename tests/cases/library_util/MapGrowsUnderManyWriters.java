// jdk: 11 25
// No update is lost while the table grows, an iterator follows it there, and a function may not change its own bin.
import java.util.*;
import java.util.concurrent.*;

public class MapGrowsUnderManyWriters {
    public static void main(String[] args) throws Exception {
        ConcurrentHashMap<Integer, Integer> counts = new ConcurrentHashMap<>();
        Thread[] writers = new Thread[4];
        for (int t = 0; t < writers.length; t++) {
            int offset = t;
            writers[t] = new Thread(() -> {
                for (int i = 0; i < 2000; i++) {
                    if (offset % 2 == 0) counts.merge(i * 37 % 999, 1, Integer::sum);
                    else counts.compute(i * 41 % 999, (key, old) -> old == null ? 1 : old + 1);
                }
            });
            writers[t].start();
        }
        for (Thread writer : writers) writer.join();
        System.out.println(counts.size() + " " + counts.values().stream().mapToInt(it -> it).sum());

        ConcurrentHashMap<Integer, String> small = new ConcurrentHashMap<>();
        for (int i = 0; i < 10; i++) small.put(i * 3, "");
        for (int key : small.keySet()) {
            System.out.print(key + " ");
            for (int i = 0; key == 3 && i < 30; i++) small.put(100 + i * 5, "");
        }
        try {
            small.computeIfAbsent(1000, key -> small.computeIfAbsent(1000, same -> "twice"));
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}
