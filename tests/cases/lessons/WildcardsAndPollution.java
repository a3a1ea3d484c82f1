// jdk: 17
import java.util.*;
import java.util.function.*;
public class WildcardsAndPollution {
    static <T extends Number & Comparable<T>> double spread(Collection<? extends T> c) { return Collections.max(c).doubleValue() - Collections.min(c).doubleValue(); }
    static class Box<T> { static int made; T v; Box(Supplier<? extends T> s) { v = s.get(); made++; } }
    @SuppressWarnings({"rawtypes", "unchecked"}) public static void main(String[] args) {
        new Box<>(String::new); new Box<List<Integer>>(ArrayList::new); System.out.println(Box.made + " " + spread(Set.of(1, 5, 9)));
        List raw = Collections.checkedList(new ArrayList<String>(), String.class);
        try { raw.add(1); } catch (ClassCastException e) { System.out.println(e.getMessage()); }
        System.out.println(Arrays.toString(Box.class.getDeclaredFields()));
    }
}
