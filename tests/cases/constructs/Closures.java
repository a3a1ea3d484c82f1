// jdk: 8 11 17 21 25
// Lambdas and method references in every position, with the names that stack traces show.
package constructs.closures;

import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

public class Closures {
    static Supplier<String> early = () -> where();
    static { Supplier<Supplier<String>> twice = () -> () -> where(); note(twice.get().get()); }
    private int count;
    final IntSupplier next = () -> ++count;
    { Supplier<String> block = () -> where(); note(block.get()); }

    Closures() { this(() -> where()); }
    Closures(Supplier<String> first) { Runnable r = () -> note(first.get() + count); r.run(); }

    static String where() { return new Throwable().getStackTrace()[1].getMethodName(); }
    static void note(Object o) { System.out.println(o); }
    static String joined(String... parts) { return "" + parts.length; }
    private String own(int n) { return "own" + n; }

    interface Greeter {
        String name();
        default Supplier<String> greeting() { assert name() != null; return () -> "hi " + name() + where(); }
        static Greeter of(String name) { return () -> name; }
    }
    interface Text extends Supplier<String> { String get(); }
    interface Plain { String apply(String s); }
    interface Generic<T> { T apply(T t); }
    interface Either extends Plain, Generic<String> { }
    interface Marker { }
    static class Polite implements Greeter {
        public String name() { return "p"; }
        public Supplier<String> greeting() { return () -> Greeter.super.greeting().get() + "!"; }
    }

    class Inner {
        final Supplier<Integer> peek;
        Inner() { peek = () -> count; }
        IntFunction<String> reach() { return Closures.this::own; }
    }

    void captures(int a, long b, String c) {
        double d = a / 2.0;
        Function<Integer, Supplier<String>> curried = x -> () -> c + x + b + count + d + where();
        note(curried.apply(1).get());
        class Local { Local() { Runnable r = () -> note(a); r.run(); } int get() { IntSupplier s = () -> a + 1; return s.getAsInt(); } }
        Supplier<Local> make = () -> new Local();
        Supplier<Object> anonymous = () -> { int e = a * 2; return new Object() { public String toString() { return c + e + count; } }; };
        note(make.get().get() + " " + anonymous.get());
        List<IntSupplier> all = new ArrayList<>();
        for (int i : new int[] {1, 2}) all.add(() -> { try { return i; } finally { count++; } });
        all.forEach(s -> note(s.getAsInt()));
        Runnable discards = () -> all.size(); discards.run();
    }

    void references(String s) {
        Supplier<String> bound = s::trim, parent = super::toString, literal = "x"::toUpperCase;
        Function<String, Integer> unbound = String::length; ToLongFunction<Integer> widened = Integer::intValue;
        IntFunction<String> mine = this::own; IntFunction<int[]> array = int[]::new; Function<int[], Object> copy = int[]::clone;
        Supplier<Inner> inner = Inner::new; Supplier<List<String>> list = ArrayList::new;
        BiFunction<String, String, String> spread = Closures::joined; Consumer<Object> print = System.out::println;
        Supplier<Integer> fresh = new String("ab")::length; Function<Greeter, String> viaInterface = Greeter::name;
        print.accept(bound.get() + parent.get().startsWith("constructs") + literal.get() + unbound.apply(s) + widened.applyAsLong(3));
        print.accept(mine.apply(1) + ((int[]) copy.apply(array.apply(2))).length + inner.get().peek.get() + inner.get().reach().apply(2));
        print.accept(list.get() + spread.apply("a", "b") + fresh.get() + viaInterface.apply(Greeter.of("g")));
    }

    public static void main(String[] args) {
        Closures it = new Closures();
        note(early.get() + it.next.getAsInt() + new Polite().greeting().get());
        it.captures(3, 4, "c");
        it.references(" s ");
        Supplier<String> text = (Text) () -> "text";
        Either either = s -> s + "e";
        Runnable marked = (Runnable & Marker) () -> { };
        note(text.get() + ((Plain) either).apply("p") + ((Generic<String>) either).apply("g") + (marked instanceof Marker));
        String none = null;
        try { Supplier<String> never = none::trim; } catch (NullPointerException e) { note("null receiver"); }
    }
}
