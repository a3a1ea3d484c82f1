// jdk: 8
import java.util.*;
public class NoEqualsLeak {
    static class Person { String name; Person(String n) { name = n; } }
    static final class Good implements Comparable<Good> { final String name; Good(String n) { name = n; }
        @Override public boolean equals(Object o) { return o != null && getClass() == o.getClass() && Objects.equals(name, ((Good) o).name); }
        @Override public int hashCode() { return 42; }
        public int compareTo(Good o) { return name.compareTo(o.name); } }
    public static void main(String[] args) {
        Map<Object, Integer> a = new HashMap<>(), b = new HashMap<>();
        for (int i = 0; i < 100; i++) { a.put(new Person("jon"), 1); b.put(new Good("jon" + i % 20), i); }
        System.out.println(a.size() + " vs " + b.size() + " " + b.get(new Good("jon3")));
    }
}
