// jdk: 17
import java.util.*;
import java.util.concurrent.*;
public class SessionExpiry {
    public static void main(String[] args) {
        ConcurrentNavigableMap<Long, String> sessions = new ConcurrentSkipListMap<>();
        for (long t = 0; t < 10; t++) sessions.put(t * 100, "s" + t);
        sessions.headMap(600L).clear(); // evict instead of growing for ever
        System.out.println(sessions + " " + sessions.firstKey());
        Deque<String> recent = new ConcurrentLinkedDeque<>();
        for (String s : sessions.values()) { recent.addFirst(s); if (recent.size() > 2) recent.removeLast(); }
        System.out.println(recent);
    }
}
