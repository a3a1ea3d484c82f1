// flags: -Xmx128m
// Events by their time, none of which is ever dropped.
import java.util.TreeMap;

public class Timeline {
    public static void main(String[] args) {
        TreeMap<Long, String> events = new TreeMap<>();
        for (long time = 1_000_000; ; time += 3) events.put(time, "tick " + time);
    }
}
