// Shows a cache of weak references whose answers do not depend on when the collector runs.
import java.lang.ref.WeakReference;
import java.util.*;

public class WeakMemo {
    static final Map<Integer, WeakReference<int[]>> CACHE = new HashMap<>();

    static int[] multiples(int n) {
        WeakReference<int[]> ref = CACHE.get(n);
        int[] table = ref == null ? null : ref.get();
        if (table == null) {
            table = new int[24];
            for (int i = 0; i < table.length; i++) table[i] = n * i;
            CACHE.put(n, new WeakReference<>(table));
        }
        return table;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int i = 1; i <= 500_000; i++) {
            checksum += multiples(i * 37 % 5003)[i % 24];
            if (i % 100_000 == 0) System.gc();
        }
        System.out.println(checksum);
    }
}
