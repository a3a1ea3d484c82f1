// jdk: 25
// flags: -XX:AutoBoxCacheMax=500
import java.util.*;

public class BoxTraps {
    public static void main(String[] args) {
        for (int v : new int[] {-129, 127, 500, 501}) {
            Integer a = v, b = v;
            Long x = (long) v, y = (long) v;
            System.out.printf("%5d Integer:%-5b Long:%b%n", v, a == b, x == y);
        }
        Set<Short> shorts = new HashSet<>();
        for (short i = 0; i < 10; i++) {
            shorts.add(i);
            shorts.remove(i - 1);
        }
        System.out.println(shorts.size());
        Object o = true ? Integer.valueOf(1) : Double.valueOf(2);
        System.out.println(o);
        Map<String, Integer> stock = new TreeMap<>(Map.of("pen", 1));
        try {
            int ink = stock.get("ink");
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }
}
