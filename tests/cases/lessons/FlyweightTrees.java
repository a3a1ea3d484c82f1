// jdk: 25
import java.util.*;
public class FlyweightTrees {
    enum Season { SPRING { String tint() { return "green"; } }, FALL { String tint() { return "red"; } }; abstract String tint(); }
    record Kind(String name, Season season) { static final Map<Kind, Kind> POOL = new HashMap<>(); static Kind of(String n, Season s) { return POOL.computeIfAbsent(new Kind(n, s), k -> k); } }
    public static void main(String[] args) {
        var rnd = new Random(7); var counts = new TreeMap<Kind, Integer>(Comparator.comparing(Kind::name).thenComparing(Kind::season, Comparator.reverseOrder()));
        for (int i = 0; i < 200; i++) counts.merge(Kind.of(List.of("oak", "elm").get(rnd.nextInt(0, 2)), Season.values()[rnd.nextInt(2)]), 1, Integer::sum);
        counts.forEach((k, n) -> System.out.println(k + " " + k.season().tint() + " x" + n));
        System.out.println(Kind.POOL.size() + " " + (Season.values() == Season.values()) + " " + Season.FALL.getClass());
    }
}
