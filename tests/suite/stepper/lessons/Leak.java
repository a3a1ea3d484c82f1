import java.util.HashMap;
import java.util.Map;

public class Leak {
    static class Session {
        final int id;
        final String user;
        long lastSeen;
        Session(int id) {
            this.id = id;
            this.user = "user" + id;
        }
    }

    static final Map<Integer, Session> CACHE = new HashMap<>();

    static Session lookup(int id) {
        Session s = CACHE.get(id);
        if (s == null) {
            s = new Session(id);
            CACHE.put(id, s);
        }
        return s;
    }

    public static void main(String[] args) {
        System.out.println("starting");
        for (int i = 0; ; i++) {
            lookup(i);
            if (i % 20000 == 0) System.out.println("cached " + CACHE.size());
        }
    }
}
