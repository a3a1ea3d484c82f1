import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

class Inference {
    interface Seq<T> {
        <R> Seq<R> map(Function<? super T, ? extends R> f);
        <R> Seq<R> flatMap(Function<? super T, ? extends Seq<? extends R>> f);
        Seq<T> filter(Predicate<? super T> p);
        Seq<T> sorted(Comparator<? super T> c);
        <R, A> R collect(Gather<? super T, A, R> g);
        <U> U reduce(U zero, BiFunction<U, ? super T, U> f, BinaryOperator<U> join);
        <A> A[] toArray(IntFunction<A[]> make);
        Optional<T> max(Comparator<? super T> c);
        static <T> Seq<T> of(T one) { return null; }
        @SafeVarargs static <T> Seq<T> of(T... many) { return null; }
        static <T> Seq<T> from(Collection<? extends T> all) { return null; }
    }
    interface Gather<T, A, R> {}
    static <T> Gather<T, ?, List<T>> toList() { return null; }
    static <T> Gather<T, ?, Long> counting() { return null; }
    static <T, C extends Collection<T>> Gather<T, ?, C> into(Supplier<C> s) { return null; }
    static <T, K> Gather<T, ?, Map<K, List<T>>> groupBy(Function<? super T, ? extends K> f) { return null; }
    static <T, K, A, D> Gather<T, ?, Map<K, D>> groupBy(Function<? super T, ? extends K> f, Gather<? super T, A, D> g) { return null; }
    static <T, K, D, A, M extends Map<K, D>> Gather<T, ?, M> groupBy(Function<? super T, ? extends K> f, Supplier<M> m, Gather<? super T, A, D> g) { return null; }
    static <T, U, A, R> Gather<T, ?, R> mapping(Function<? super T, ? extends U> f, Gather<? super U, A, R> g) { return null; }
    static <T, K, U> Gather<T, ?, Map<K, U>> toMap(Function<? super T, ? extends K> k, Function<? super T, ? extends U> v, BinaryOperator<U> m) { return null; }
    static <T, A, R, RR> Gather<T, A, RR> then(Gather<T, A, R> g, Function<R, RR> f) { return null; }

    record Person(String name, int age, List<String> tags) {}
    record Pair<A, B>(A a, B b) {
        static <A, B> Pair<A, B> of(A a, B b) { return new Pair<>(a, b); }
        <C> Pair<C, B> first(Function<A, C> f) { return of(f.apply(a), b); }
        Pair<B, A> swap() { return new Pair<>(b, a); }
    }

    static <T> T id(T t) { return t; }
    static <T> T get(Supplier<T> s) { return s.get(); }
    static <T> T pick(T a, T b) { return a; }
    static <A, B, C> Function<A, C> compose(Function<A, B> f, Function<B, C> g) { return x -> g.apply(f.apply(x)); }
    static <A, B, C> C backwards(Function<B, C> g, Function<A, B> f, A a) { return null; }
    static <T extends Comparable<? super T>> T largest(Collection<? extends T> c) { return null; }
    static <E extends Enum<E>> E first(Class<E> c) { return null; }
    static <T extends Number & Comparable<T>> int order(T a, T b) { return a.compareTo(b) + a.intValue(); }
    static <T> void swap(List<T> l) {}
    static <T> void copy(List<? super T> to, List<? extends T> from) {}
    interface Risky<T, X extends Exception> { T get() throws X; }
    static <T, X extends Exception> T run(Risky<T, X> r) throws X { return r.get(); }
    static <X extends Throwable> void sneak(Throwable t) throws X { throw (X) t; }
    enum Colour { RED }

    void gathering(Seq<Person> people) {
        List<String> names = people.map(Person::name).filter(s -> !s.isEmpty()).collect(toList());
        Map<Integer, List<Person>> byAge = people.collect(groupBy(Person::age));
        Map<String, Long> counts = people.collect(groupBy(p -> p.name().trim(), counting()));
        TreeMap<Integer, Set<String>> nested = people.collect(groupBy(Person::age, TreeMap::new, mapping(Person::name, into(TreeSet::new))));
        var deep = people.collect(groupBy(Person::name, groupBy(p -> p.age() > 3, mapping(p -> p.tags().size(), toList()))));
        int n = deep.get("").get(true).get(0);
        Map<String, Integer> sums = people.collect(toMap(Person::name, Person::age, Integer::sum));
        people.collect(toMap(p -> p.name(), p -> 1, (a, b) -> a + b)).get("").intValue();
        List<Person> frozen = people.collect(then(toList(), Collections::unmodifiableList));
        int size = people.collect(then(toList(), List::size));
        String[] array = people.flatMap(p -> Seq.from(p.tags())).toArray(String[]::new);
        people.flatMap(p -> Seq.of(p.name(), "x")).map(String::length).map(i -> i * 2.0).map(Double::intValue);
        int total = people.reduce(0, (sum, p) -> sum + p.age(), Integer::sum);
        people.map(p -> new Pair<>(p.name(), p.age())).map(Pair::swap).map(Pair::a).map(i -> i + 1);
        people.map(p -> new Object() { int twice = p.age() * 2; }).map(o -> o.twice + 1);
        System.out.println(people.map(Person::name).collect(toList()));
        Seq.of(1, 2.0).map(Number::longValue);
        Seq.of(new int[0]).map(a -> a.length);
        Seq.of(new String[0]).map(a -> a.length());
        Map<String, List<Person>> wrong = people.collect(groupBy(Person::age)); // error
    }

    void comparators(List<Person> people, List<Map.Entry<String, Integer>> entries, List<String> words) {
        people.sort(Comparator.comparing(Person::name).thenComparing(Person::age).reversed());
        people.sort(Comparator.comparingInt(Person::age).thenComparing(p -> p.name(), Comparator.reverseOrder()));
        people.sort(Comparator.comparing((Person p) -> p.name()).thenComparing((a, b) -> a.age() - b.age()));
        people.sort(Comparator.<Person, String>comparing(p -> p.name()).reversed());
        people.sort(Comparator.comparing(p -> p.name()));
        people.sort(Comparator.nullsFirst(Comparator.comparing(Person::name, String.CASE_INSENSITIVE_ORDER)));
        people.sort(Collections.reverseOrder(Comparator.comparing(p -> p.age())));
        entries.sort(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()));
        entries.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
        entries.sort(Comparator.comparing(Map.Entry::getValue));
        words.sort(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()));
        words.sort(Comparator.comparing(String::length).thenComparing(Function.identity()));
        words.sort(String::compareToIgnoreCase);
        String key = Collections.max(entries, Map.Entry.comparingByValue()).getKey();
        Queue<int[]> heap = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        Queue<int[]> other = new PriorityQueue<>(Comparator.comparingInt(a -> a[1]));
        Map<String, Integer> sorted = new TreeMap<>(Comparator.reverseOrder());
        people.sort(Comparator.comparing(p -> p.name()).reversed()); // error
        Collections.sort(people); // error
    }

    void targets(boolean flag, Map<String, List<Integer>> map, ExecutorService pool) throws Exception {
        long widened = id(1);
        int unboxed = id(id(1)) + get(() -> 2);
        double mixed = pick(1, 2);
        Number number = pick(1, 2.0);
        Comparable<?> comparable = pick("a", 1);
        List<? extends Number> numbers = Arrays.asList(1, 2.0, 3L);
        List<Object> objects = new ArrayList<>(List.of("a", 1));
        List<List<String>> lists = List.of(List.of(), new ArrayList<>(), Collections.emptyList(), Arrays.asList("a"));
        Map<String, Map<Integer, List<String>>> maps = Map.of("a", Map.of(1, List.of()), "b", new HashMap<>());
        List<String> either = flag ? new ArrayList<>() : Collections.emptyList();
        id(flag ? new ArrayList<String>() : new LinkedList<String>()).get(0).length();
        map.computeIfAbsent("k", k -> new ArrayList<>()).add(1);
        map.getOrDefault("k", Collections.emptyList()).size();
        ThreadLocal<List<String>> local = ThreadLocal.withInitial(ArrayList::new);
        Supplier<Supplier<List<String>>> nested = () -> () -> new ArrayList<>();
        Function<Integer, Function<Integer, Integer>> curried = id(a -> b -> a + b);
        Runnable inferred = id(() -> {});
        Function<String, Integer> composed = compose(s -> s.trim(), s -> s.length());
        backwards(s -> s.length(), i -> "" + (i + 1), 1).intValue();
        Future<Integer> future = pool.submit(() -> 1);
        Future<?> done = pool.submit(() -> System.out.println());
        Future<String> text = pool.submit(() -> "a".trim());
        pool.submit(() -> { throw new Exception(); });
        pool.submit(() -> { while (true) {} });
        pool.submit(() -> { Thread.sleep(1); return null; });
        Supplier<Byte> small = () -> 1;
        System.out.println(get(() -> "x"));
        System.out.println(id(new char[0]));
        new StringBuilder().append(id("a")).append(id(1));
        String.valueOf(pick('a', 'b'));
        Optional<Number> opt = Optional.of(1).map(i -> i > 0 ? i : 2.0);
        Optional.of("a").flatMap(s -> s.isEmpty() ? Optional.empty() : Optional.of(s.length())).get().intValue();
        Object chosen = id(switch (1) { case 1 -> "a"; default -> { yield 2; } });
        Runnable picked = switch (1) { case 1 -> () -> {}; default -> System::gc; };
        Long notLong = id(1); // error
        List<String> notStrings = Arrays.asList(1); // error
        Object notFunctional = id(() -> {}); // error
        Supplier<String> notString = () -> 1; // error
    }

    void bounds(List<?> any, List<? extends Number> numbers, List<? super Integer> sink, List raw, Class<?> type, Class<? extends Enum<?>> enums) {
        swap(any);
        copy(sink, List.of(1));
        Number n = numbers.get(0);
        sink.add(1);
        Object o = sink.get(0);
        String s = largest(List.of("a"));
        Colour c = first(Colour.class);
        order(1, 2);
        List<String> unchecked = raw;
        List<String> copied = new ArrayList<>(raw);
        Collections.sort(raw);
        Object element = largest(raw);
        var same = any;
        same = numbers;
        for (var number : numbers) number.intValue();
        Map<Class<?>, List<?>> table = new HashMap<>();
        table.put(type, any);
        table.put(getClass(), numbers);
        List<Class<?>> classes = Arrays.asList(String.class, Integer.class, type);
        Class<? extends CharSequence> of = "".getClass();
        Optional.of(any).map(l -> l.get(0)).map(Object::toString);
        Set<? extends Map.Entry<? extends String, ?>> entries = ((Map<? extends String, ?>) null).entrySet();
        Comparator<? super String> wide = (Object a, Object b) -> 0;
        any.add("a"); // error
        numbers.add(1); // error
        Integer i = sink.get(0); // error
        order(1, 2.0); // error
        first(String.class); // error
        String fromRaw = raw.get(0); // error
        copy(new ArrayList<String>(), numbers); // error
        List<Object> invariant = new ArrayList<String>(); // error
        Pair<int, String> primitive; // error
    }

    void exceptions() {
        run(() -> 1);
        sneak(new Exception());
        try { run(() -> { throw new java.io.IOException(); }); } catch (java.io.IOException e) {}
        try { run(() -> { Thread.sleep(1); return 1; }); } catch (InterruptedException e) {}
        Optional.empty().orElseThrow(IllegalStateException::new);
    }

    static abstract class Builder<B extends Builder<B>> { B self() { return (B) this; } }
    static class Mine extends Builder<Mine> { void build(Builder<?> any) { self().self().build(any.self().self()); } }
    static class Tree<T extends Comparable<T>> implements Iterable<T> {
        class Node { T value; Node left; <R> Tree<T>.Node with(R r) { return left; } }
        Node root = new Node();
        public Iterator<T> iterator() {
            return new Iterator<>() {
                Deque<Node> path = new ArrayDeque<>();
                public boolean hasNext() { return root.value.compareTo(path.peek().left.value) < 0; }
                public T next() { return root.with(1).value; }
            };
        }
        static void use(Tree<String> tree) {
            Tree<String>.Node node = tree.new Node();
            node.value.length();
            tree.root.left.value.length();
            Tree.Node raw = node;
            Tree<Object> outside; // error
        }
    }
    static class PrimitiveTargets {
        static <R> R ofText(Function<String, R> f) { return null; }
        static <T, R> R of(T value, Function<T, R> f) { return null; }
        static <T> T same(T value) { return value; }
        static void many(long... values) {}
        static void wide(long value) {}
        static void narrow(byte value) {}
        static double use() {
            long widened = ofText(s -> 1);
            long boxed = of("a", s -> 1); // error
            byte narrowed = ofText(s -> 1); // error
            wide(ofText(s -> s.length()));
            narrow(ofText(s -> 1)); // error
            wide(widened > 0 ? ofText(s -> 1) : ofText(s -> s.length()));
            many(ofText(s -> s.length())); // error
            long nested = same(ofText(s -> s.length()));
            return ofText(s -> s.length());
        }
    }
}
