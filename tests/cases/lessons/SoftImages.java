// jdk: 17
// flags: -Xmx20m
import java.lang.ref.*;
import java.util.*;

public class SoftImages {
    static class Entry extends SoftReference<byte[]> {
        final String key;

        Entry(String key, ReferenceQueue<byte[]> q) {
            super(new byte[3 << 20], q);
            this.key = key;
        }
    }

    public static void main(String[] args) throws Exception {
        var queue = new ReferenceQueue<byte[]>();
        var cache = new LinkedHashMap<String, Entry>();
        for (int i = 0; i < 12; i++) {
            cache.computeIfAbsent("img" + i, k -> new Entry(k, queue));
        }
        System.out.println("first cleared: " + cache.get("img0").refersTo(null));
        System.out.println("last kept: " + !cache.get("img11").refersTo(null));
        for (Reference<?> r; (r = queue.remove(50)) != null; ) {
            cache.remove(((Entry) r).key);
        }
        System.out.println("shrank: " + (cache.size() < 12));
    }
}
