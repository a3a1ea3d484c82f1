// jdk: 8
import java.util.*;
public class BoxingInterview {
    public static void main(String[] args) {
        Integer a = 1, b = 2, c = 3, e = 321, f = 321; Long g = 3L; Character x = 127, y = 127; Double d1 = 1.0, d2 = 1.0;
        System.out.println((e == f) + " " + (c == a + b) + " " + g.equals(a + b) + " " + (g == a + b) + " " + (x == y) + " " + (d1 == d2));
        Object o = true ? new Integer(1) : new Double(2); System.out.println(o);
        Set<Short> s = new HashSet<>();
        for (short i = 0; i < 100; i++) { s.add(i); s.remove(i - 1); }
        System.out.println(s.size());
        Map<String, Boolean> m = new HashMap<>();
        Boolean r = m != null ? m.get("k") : false;
    }
}
