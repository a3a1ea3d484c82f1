import static java.lang.Math.*;
import static java.util.Map.entry;

import java.util.*;
import java.util.function.*;

class Overloads {
    static int a(long x) { return 0; }
    static String a(Integer x) { return ""; }
    static String b(Object x) { return ""; }
    static int b(int... x) { return 0; }
    static int c(String x) { return 0; }
    static String c(Object x) { return ""; }
    static int d(int... x) { return 0; }
    static String d(long... x) { return ""; }
    static int e(String x) { return 0; }
    static int e(Integer x) { return 0; }
    static int f(int x, long y) { return 0; }
    static int f(long x, int y) { return 0; }
    static <T> String g(T x) { return ""; }
    static <T extends Number> int g(T x) { return 0; }
    static int h(IntSupplier s) { return 0; }
    static String h(Supplier<Integer> s) { return ""; }
    static int i(Consumer<String> c) { return 0; }
    static String i(Function<String, String> f) { return ""; }
    static int j(Supplier<String> s) { return 0; }
    static String j(Runnable r) { return ""; }
    static int k(ToIntFunction<String> s) { return 0; }
    static String k(Function<String, String> s) { return ""; }
    static int m(String s, Object... rest) { return 0; }
    static String m(Object... all) { return ""; }
    static void small(byte b) {}
    static void nothing() {}
    int instance() { return 0; }

    void calls() {
        int a = a(1);
        String b = b(1);
        int none = b();
        int c = c(null);
        int d = d(1, 2);
        int empty = d();
        int g = g(1);
        int h = h(() -> 1);
        String boxed = h(() -> Integer.valueOf(1));
        int exact = h(this::instance);
        int i = i(s -> { });
        String value = i(s -> "a");
        String explicit = i((String s) -> s.trim());
        int j = j(() -> "a".trim());
        String run = j(() -> nothing());
        String ref = j(Overloads::nothing);
        int k = k(String::length);
        int typed = k((String s) -> s.length());
        int m = m("a", 1);
        double root = sqrt(max(1, 2L)) + PI + entry(1, 2).getKey();
        new ArrayList<Integer>().remove(1);
        e(null); // error
        f(1, 1); // error
        i(s -> s.trim()); // error
        k(s -> s.length()); // error
        small(1); // error
        a(1.0); // error
        nothing(1); // error
        c(nothing()); // error
    }

    void references(String text) {
        Function<String, Integer> parse = Integer::parseInt;
        Function<Object, String> show = String::valueOf;
        Function<char[], String> create = String::new;
        BiFunction<String, Integer, Character> at = String::charAt;
        BiPredicate<List<String>, String> add = List::add;
        BiConsumer<List<String>, Collection<String>> all = List::addAll;
        Supplier<Integer> bound = text::length;
        Supplier<String> inherited = super::toString;
        Function<String, List<String>> spread = Arrays::asList;
        BiFunction<String, Object, String> format = String::format;
        IntFunction<int[][]> grid = int[][]::new;
        UnaryOperator<int[]> copy = int[]::clone;
        Function<Collection<String>, Set<String>> diamond = HashSet::new;
        Supplier<List<String>> explicit = Collections::<String>emptyList;
        Consumer<String> print = System.out::println;
        // The overloads of `println` are weighed before the references tell what is collected.
        System.out.println(text.chars().collect(StringBuilder::new, StringBuilder::append, StringBuilder::append)); // error
        LongBinaryOperator larger = Math::max;
        ToLongFunction<Integer> widen = Integer::intValue;
        Function<Integer, String> both = Integer::toString; // error
        Supplier<Integer> unbound = Overloads::instance; // error
        Runnable viaObject = this::nothing; // error
        Supplier<String> result = text::length; // error
        Runnable missing = text::size; // error
        Supplier<List<String>> abstraction = List::new; // error
        Function<Integer, Integer> receiver = String::length; // error
    }
}
