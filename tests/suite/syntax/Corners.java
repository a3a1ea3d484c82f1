package corners.of.java;

import static java.lang.Math.*;
import static java.util.List.of;

import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;
import module java.base;

@Target({ElementType.TYPE_USE, ElementType.METHOD,})
@interface Tag {
    String value() default "a" + 1;
    int[] sizes() default {1, -2, (3 << 1)};
    Class<?> type() default int[].class;
}

sealed interface Shape permits Dot, Pair, Open {}
record Dot() implements Shape { static int made; Dot { made++; } }
record Pair<T extends Comparable<T> & Cloneable>(Shape left, T... rest) implements Shape {}
non-sealed class Open implements Shape {};
enum Empty {}
enum Bare { ; }
enum Coin implements Runnable { @Deprecated HEADS(1) { }, TAILS,; Coin(int... n) {} public void run() {} }

public strictfp class Corners<T> {
    int a, b[] = {,}, c[][] = {{1}, {},};
    Map<String, List<? super int[]>>[] maps;
    Corners<T>.Inner<String> inner;
    java.util.@Tag("x") List<@Tag String> tagged;

    class Inner<U> { <V> Inner(V v) {} }
    class Deeper extends Inner<T> { Deeper(Corners<T> outer) { outer.<String>super("v"); } }

    Corners() { int early = 1; this(early); }
    <V> Corners(V v) { super(); }

    int old(Corners<T> this, String args[])[] throws Error, Exception { return null; }

    void words() {
        int record = 1, sealed = 2, permits = 3, when = 4, var = 5, module = 6, yield = 7, non = 8;
        record = non-sealed;
        yield = sealed + permits;
        yield++;
        int doubled = 0, iffy = 0, newer = 0, nullable = 0, $_ = 0;
        doubled++; iffy--; newer = nullable;
        record Local(int x) {}
        final class Near {}
        enum Here { A }
        interface There {}
    }

    void operators(Object o) {
        a = a < a >> 1 == a > a >>> 2 ? a++ + ++a : a-- - -a;
        a >>>= a <<= a >>= a %= a ^= a |= a &= 1;
        while (a-->0) ;
        o = (Runnable & java.io.Serializable) () -> {};
        o = (long) -a + (a) - (int) (char) +1 + (String) "s" + (Integer) 1 + (Double) .5;
        o = (o) instanceof String s && (a) != 1 || o instanceof final List<?> _;
        o = new int[2][][].length + new int[] {1}[0] + new Corners<>() {}.a;
        o = this.new Inner<>(1);
        o = new <String>Corners<T>("s");
        o = Corners.this.a + Corners.super.hashCode() + List.<String>of().size();
        o = List.of(int.class, void.class, int[][].class, String[].class, Map.Entry.class);
        IntFunction<int[]> f = int[]::new;
        IntFunction<List<?>[]> g = List[]::new;
        Supplier<List<String>> h = ArrayList<String>::new, i = List::<String>of;
        Supplier<String> j = super::toString, k = "s"::trim;
        BinaryOperator<Integer> l = (x, _) -> x, m = (var x, final var y) -> y;
        Function<Integer, Function<Integer, Integer>> n = x -> y -> x < y ? x : y;
    }

    int statements(Shape shape, Coin coin, AutoCloseable open) throws Exception {
        outer: for (int i = 0, j[] = null; ; i++, a++) {
            for (a = 0, a = 1; a < 1; ) continue outer;
            for (final var _ : b) do break; while (true);
            break outer;
        }
        if (a > 0) if (a > 1) ; else ; else if (a < 0) ; else { }
        try (open; var again = open;) { } catch (final Error | RuntimeException _) { } finally { }
        synchronized (this) { assert a > 0 : "why"; }
        switch (coin) { }
        switch (coin) { case HEADS, TAILS: default: }
        switch (a) { case 1 + 1 -> a++; case (3) -> throw null; default -> { } }
        return switch (shape) {
            case Pair(Dot(), _) when (a > 0) -> 1;
            case Pair<?>(var left, Object[] rest) when left == shape -> { yield (2); }
            case Dot _, Open _ -> { yield -a; }
            case null, default -> { yield ++a; }
        };
    }
}
