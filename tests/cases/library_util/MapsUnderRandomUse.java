// jdk: 8 11 17 25
// Seeded operations on every kind of map, with keys that collide enough to make and unmake tree bins.
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

public class MapsUnderRandomUse {
    static void use(Map<Integer, Integer> map, int stride, int keys) {
        Random random = new Random(stride + keys);
        long trail = 0;
        for (int step = 0; step < 900; step++) {
            Integer key = random.nextInt(keys) * stride + random.nextInt(2);
            Object result;
            switch (random.nextInt(step % 300 < 200 ? 8 : 20)) {
                case 0: case 1: result = map.put(key, step); break;
                case 2: result = map.merge(key, 1, Integer::sum); break;
                case 3: result = map.computeIfAbsent(key, k -> k % 3 == 0 ? null : k); break;
                case 4: result = map.compute(key, (k, v) -> v == null ? Integer.valueOf(7) : null); break;
                case 5: result = map.putIfAbsent(key, 5); break;
                case 6: result = map.getOrDefault(key, -1); break;
                case 7: result = step % 9 == 0 && map.keySet().removeIf(k -> k % 11 == key % 11); break;
                default: result = map.remove(key);
            }
            trail = trail * 31 + Objects.hashCode(result);
            if (step % 10 == 0) for (Integer each : map.keySet()) trail = trail * 31 + each;
        }
        System.out.println(map.getClass().getSimpleName() + " " + stride + " " + map.size() + " " + map.hashCode() + " " + trail);
    }

    public static void main(String[] args) {
        use(new HashMap<>(), 7, 60);
        use(new HashMap<>(), 64, 40);
        use(new HashMap<>(), 32, 90);
        use(new LinkedHashMap<>(), 128, 30);
        use(new LinkedHashMap<>(4, 0.75f, true), 5, 30);
        use(new TreeMap<>(), 3, 50);
        use(new TreeMap<>(Comparator.reverseOrder()), 3, 20);
        use(new Hashtable<>(), 13, 40);
        use(new ConcurrentHashMap<>(), 9, 50);
    }
}
