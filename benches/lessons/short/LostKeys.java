// Shows a leak in a map: keys without equals and hashCode never replace an earlier entry.
import java.util.HashMap;
import java.util.Map;

public class LostKeys {
    static class PlainKey {
        final int id;

        PlainKey(int id) {
            this.id = id;
        }
    }

    record ValueKey(int id) {
    }

    static final Map<PlainKey, byte[]> LEAKING = new HashMap<>();
    static final Map<ValueKey, byte[]> BOUNDED = new HashMap<>();

    public static void main(String[] args) {
        for (int request = 0; request < 300; request++) {
            int user = request % 5;
            LEAKING.put(new PlainKey(user), new byte[256]);
            BOUNDED.put(new ValueKey(user), new byte[256]);
        }
        System.gc();
        System.out.println("entries with plain keys: " + LEAKING.size());
        System.out.println("entries with value keys: " + BOUNDED.size());
    }
}
