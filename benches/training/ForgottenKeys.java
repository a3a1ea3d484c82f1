// flags: -Xmx128m
// Keys without equals, so that a cache never finds one again.
import java.util.*;

public class ForgottenKeys {
    static class Key {
        final int id;

        Key(int id) { this.id = id; }
    }

    static Map<Key, String> cache = new LinkedHashMap<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) cache.put(new Key(n % 100), String.valueOf(n));
    }
}
