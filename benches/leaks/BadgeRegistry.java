// flags: -Xmx128m
// A HashMap key without equals and hashCode makes every put add a new entry.
import java.util.HashMap;
import java.util.Map;

public class BadgeRegistry {
    static class Badge {
        final int number;

        Badge(int number) {
            this.number = number;
        }
    }

    public static void main(String[] args) {
        Map<Badge, String> locations = new HashMap<>();
        while (true) {
            for (int number = 0; number < 50; number++) {
                locations.put(new Badge(number), "lobby");
            }
        }
    }
}
