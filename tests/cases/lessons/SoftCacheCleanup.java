// jdk: 8
import java.lang.ref.*;
import java.util.*;
public class SoftCacheCleanup {
    static class Entry<K, V> extends WeakReference<V> { final K key; Entry(K k, V v, ReferenceQueue<? super V> q) { super(v, q); key = k; } }
    public static void main(String[] args) throws Exception {
        ReferenceQueue<int[]> q = new ReferenceQueue<>(); Hashtable<String, Entry<String, int[]>> cache = new Hashtable<>();
        int[] pinned = new int[10];
        for (int i = 0; i < 4; i++) cache.put("员工" + i, new Entry<>("员工" + i, i == 2 ? pinned : new int[10], q));
        System.gc();
        for (Reference<? extends int[]> r; (r = q.remove(200)) != null; ) cache.remove(((Entry<?, ?>) r).key);
        for (Enumeration<String> e = cache.keys(); e.hasMoreElements(); ) System.out.println(e.nextElement() + pinned.length);
    }
}
