// flags: -Xmx128m
// A map of string keys that outgrows the heap.
import java.util.HashMap;
import java.util.Map;

public class IndexOfMillions {
    static Map<String, String> index = new HashMap<>();

    public static void main(String[] args) {
        try {
            for (int n = 0; ; n++) {
                String key = "entry-of-the-index-" + n;
                index.put(key, key);
            }
        } catch (OutOfMemoryError e) {
            index = null;
            System.out.println("full");
        }
    }
}
