// flags: -Xmx128m
// Sessions that are opened and never closed.
import java.util.concurrent.ConcurrentHashMap;

public class SessionRegistry {
    static class Session {
        final String user;
        final long[] visits = new long[6];

        Session(String user) { this.user = user; }
    }

    static final ConcurrentHashMap<Integer, Session> OPEN = new ConcurrentHashMap<>();

    public static void main(String[] args) {
        for (int id = 0; ; id++) OPEN.put(id, new Session("user" + id % 5000));
    }
}
