// jdk: 17 21 25
// Switch expressions, records and instanceof patterns, with the slots that bindings take.
package constructs.values;

import java.util.List;
import java.util.function.Supplier;

public class SwitchValues {
    enum Tone { LOW, MID, HIGH }
    record Empty() { }
    record Pair<A, B>(A first, B second) { Pair { if (first == null) throw new IllegalArgumentException(); } }
    record Range(long from, double to, int... steps) implements Comparable<Range> {
        static int made;
        Range(long from) { this(from, from + 1); made++; }
        public double to() { return to * 2; }
        public int compareTo(Range other) { return Long.compare(from, other.from); }
    }
    interface Helper { private int base() { return 2; } default int twice() { return base() * 2; } }

    static Object field = "field";
    static boolean isText = field instanceof String s && s.length() > 1;
    static void note(Object o) { System.out.println(o); }

    static long values(int n, Tone tone, String word) {
        long a = switch (n) { case 0, 1 -> 1; case 2 -> { int k = n * 2; yield k; } default -> throw new Error(); };
        int b = switch (tone) { case LOW -> 1; case MID -> 2; case HIGH -> 3; };
        var c = switch (word) { case "a": case "b": yield 'x'; default: n++; case "c": yield 'y'; };
        Object d = switch (n) { case 1 -> 1; case 2 -> "two"; default -> switch (tone) { case LOW -> 2.0; default -> null; }; };
        switch (tone) { case LOW -> note(d); case MID -> { } default -> n++; }
        switch (n) { case 1 -> { int k = n; note(k); } case 2 -> { int k = -n; note(k); } }
        return a + b + c + n;
    }

    static void asConditions(int n, Tone tone, String word) {
        if (switch (n) { case 0 -> true; case 1 -> word.isEmpty(); default -> false; }) note("first");
        while (!switch (tone) { case LOW -> n++ > 1; default -> true; } && n < 9) note("again");
        if (switch (word) { case "a" -> n > 0; default -> false; } || n == 0) note("third");
        note(switch (n) { case 2 -> n > 1 && tone != null; default -> false; } ? "yes" : "no");
    }

    static String withHandlers(int n, char mark) {
        return mark + new StringBuilder("b").append(15 + switch (n) {
            case 0 -> { try { yield 10 / n; } catch (ArithmeticException e) { yield -1; } finally { note("finally"); } }
            case 1 -> { synchronized (field) { yield 1; } }
            default -> { for (int i = 0; ; i++) if (i == n) yield i; }
        }).toString();
    }

    static int bindings(Object o, List<Object> list) {
        if (o instanceof String s && s.length() > 2) return 1; else if (o instanceof Long l || o == null) return 2;
        if (!(list.get(0) instanceof Integer first)) return 3;
        int after = first;
        boolean both = o instanceof Integer i && field instanceof String t && i < t.length();
        while (!(o instanceof Integer count)) o = 5;
        for (Object e = o; e instanceof Integer k && k < 7; e = k + 1) after += k;
        Supplier<Object> later = () -> count + (field instanceof CharSequence cs ? cs.length() : 0);
        note(!(field instanceof String u && u.isEmpty()) + " " + later.get() + both);
        return after;
    }

    static void resources(AutoCloseable given) throws Exception { try (given; var other = given) { note("body"); } }

    public static void main(String[] args) throws Exception {
        for (int n = 0; n < 3; n++) {
            note(values(n, Tone.values()[n], "abz".substring(n, n + 1)));
            asConditions(n, Tone.values()[n], n == 1 ? "" : "a");
            note(withHandlers(n, 'm'));
        }
        for (Object o : new Object[] {"long", 1L, 3, 'c'}) note(bindings(o, List.of(o instanceof Character ? 1 : o)));
        record Point(int x, float y) { }
        enum Local { ONE }
        note(new Empty() + " " + new Pair<>(1, "b") + new Point(1, 2).equals(new Point(1, 2)) + new Point(1, 2).hashCode() + Local.ONE);
        Comparable<Range> range = new Range(2);
        note(range.compareTo(new Range(1, 2, 3)) + " " + new Range(1).to() + Range.made + isText + new Helper() { }.twice());
        resources(() -> note("closed"));
    }
}
