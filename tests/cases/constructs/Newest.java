// jdk: 25
// Unnamed variables and patterns, and statements before super(...).
package constructs.newest;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;

public class Newest {
    record Pair(Object left, int right) { }
    static void note(Object o) { System.out.println(o); }
    int outerValue = 5;

    static class Base { Base(int n) { note("base " + n); show(); } void show() { } }

    class Checked extends Base {
        final int early;
        int late = 2;
        Checked(int n) {
            if (n < 0) throw new IllegalArgumentException();
            early = n + outerValue;
            IntSupplier twice = () -> n * 2 + outerValue;
            class Helper { int get() { return n + outerValue; } }
            super(twice.getAsInt() + new Helper().get());
            note(late);
        }
        Checked() { int start = 1; this(start); }
        void show() { note(early + " " + late); }
    }

    static String blank(Object o) {
        switch (o) {
            case Long _: note("falls");
            case Short _: note("into"); break;
            default:
        }
        if (o instanceof Pair(_, int right) && right > 5 || o instanceof Float _) return "test";
        return switch (o) {
            case Integer _, Long _ when o.hashCode() > 0 -> "whole";
            case Pair(String _, _) -> "named";
            case Pair(var _, int right) -> "pair" + right;
            case Object _ -> "other";
        };
    }

    static void captured(int a, String b) {
        class OnlyBuilds { int sum; OnlyBuilds() { sum = a; Runnable r = () -> note(b); r.run(); } }
        note(new OnlyBuilds().sum);
    }

    public static void main(String[] args) {
        new Newest().new Checked();
        for (Object o : Arrays.asList(1, -1, 2L, (short) 3, 1f, new Pair("s", 1), new Pair(1, 2), new Pair(1, 9))) note(blank(o));
        int count = 0;
        for (var _ : List.of(1, 2)) count++;
        var _ = count++;
        try (AutoCloseable _ = () -> note("closed")) { throw new Exception(); } catch (Exception _) { count++; }
        BiFunction<Object, Object, Integer> one = (_, _) -> 1;
        note(count + one.apply(null, null));
        captured(1, "b");
    }
}
