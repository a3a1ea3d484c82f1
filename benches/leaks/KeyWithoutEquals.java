// flags: -Xmx128m
// Leak: the key has no equals or hashCode, so the HashMap cache gains an entry per lookup.
import java.util.HashMap;
import java.util.Map;

public class KeyWithoutEquals {
    static class UserKey {
        final int id;

        UserKey(int id) {
            this.id = id;
        }
    }

    public static void main(String[] args) {
        Map<UserKey, String> cache = new HashMap<>();
        for (int request = 0; ; request++) {
            UserKey key = new UserKey(request % 10);
            if (!cache.containsKey(key)) {
                cache.put(key, "profile of user " + key.id);
            }
        }
    }
}
