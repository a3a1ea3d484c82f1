// flags: -Xmx128m
// Leak: logging out marks a session as closed but leaves it in the TreeMap.
import java.util.Map;
import java.util.TreeMap;

public class ImmortalSessions {
    static class Session {
        final int[] basket = new int[16];
        boolean open = true;
    }

    static final Map<Long, Session> SESSIONS = new TreeMap<>();

    static void logOut(long id) {
        SESSIONS.get(id).open = false;
    }

    public static void main(String[] args) {
        for (long id = 1; ; id++) {
            SESSIONS.put(id, new Session());
            logOut(id);
        }
    }
}
