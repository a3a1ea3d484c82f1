// jdk: 17
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
public class StringDedup {
    public static void main(String[] args) {
        ConcurrentMap<String, String> pool = new ConcurrentHashMap<>(); AtomicLong saved = new AtomicLong();
        Scanner in = new Scanner("CN,US,CN,DE,US,CN").useDelimiter(",");
        while (in.hasNext()) { String s = in.next(), old = pool.putIfAbsent(s, s); if (old != null && old != s) saved.addAndGet(48); }
        System.out.println(pool.keySet() + " saved " + saved);
    }
}
