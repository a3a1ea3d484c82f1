// jdk: 21 25
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class ArraysAndSpliterators {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static <T> String halves(Spliterator<T> rest) {
        List<Object> parts = new ArrayList<>(List.of(rest.characteristics(), rest.estimateSize()));
        Spliterator<T> first = rest.trySplit();
        if (first != null) first.forEachRemaining(parts::add);
        parts.add("|");
        rest.forEachRemaining(parts::add);
        return parts.toString();
    }

    public static void main(String[] args) {
        int[] a = {1, 2, 3, 4}, b = {0, 2, 3, 9};
        String[] s = {"a", "B", null}, t = {"A", "b"};
        show("ranges", () -> Arrays.equals(a, 1, 3, b, 1, 3) + " " + Arrays.mismatch(a, 1, 4, b, 1, 4) + " " + Arrays.compare(a, 1, 4, b, 1, 2));
        show("outside", () -> Arrays.mismatch(a, 1, 5, b, 0, 1));
        show("objects", () -> Arrays.compare(s, t) + " " + Arrays.compare(s, s.clone()) + " " + Arrays.mismatch(s, t, String.CASE_INSENSITIVE_ORDER));
        show("others", () -> Arrays.compare(new boolean[] {true}, new boolean[] {false}) + " " + Arrays.compare(new short[] {9}, new short[] {2})
                + " " + Arrays.compareUnsigned(new int[] {-1}, a) + " " + Arrays.compare(a, null) + " " + Arrays.binarySearch(t, 1, 2, "a"));
        Arrays.parallelPrefix(a, Integer::sum);
        int[] many = new Random(1).ints(9000).toArray();
        Arrays.parallelSort(many);
        Arrays.parallelSort(t, Comparator.reverseOrder());
        show("parallel", () -> Arrays.toString(a) + many[4500] + Arrays.toString(t));
        List<Integer> five = List.of(1, 2, 3, 4, 5);
        for (Collection<Integer> each : List.of(five, new ArrayList<>(five), new LinkedList<>(five), Collections.unmodifiableList(five))) {
            show("list", () -> halves(each.spliterator()));
        }
        for (Collection<Integer> each : List.of(new HashSet<>(five), new LinkedHashSet<>(five), new TreeSet<>(five), new ArrayDeque<>(five),
                new PriorityQueue<>(five), new Vector<>(five), new HashMap<Integer, Integer>().values())) {
            show("traits", () -> each.spliterator().characteristics());
        }
        show("array", () -> halves(Arrays.spliterator(a)) + halves(Arrays.spliterator(s, 1, 3)));
        show("stream", () -> halves(Stream.of(1, 2, 3).spliterator()) + halves(five.stream().spliterator()) + halves(IntStream.range(0, 4).spliterator()));
        show("steps", () -> halves(five.stream().map(it -> -it).spliterator()));
        Spliterator<Integer> endless = Stream.iterate(1, n -> n + 1).spliterator();
        show("endless", () -> Spliterators.iterator(endless.trySplit()).next() + " " + Spliterators.iterator(endless).next());
        show("support", () -> StreamSupport.intStream(Arrays.spliterator(a), true).sum() + " "
                + StreamSupport.stream(Arrays.spliterator(a), false).toList() + StreamSupport.stream(five::spliterator, 0, false).count());
        show("slice", () -> Arrays.stream(new double[] {1, 2, 3}, 1, 3).boxed().toList() + " " + Arrays.stream(t, 1, 2).toList());
        LongStream.Builder builder = LongStream.builder().add(4).add(5);
        show("builders", () -> builder.build().sum() + " " + IntStream.builder().add(1).build().sum() + DoubleStream.builder().add(.5).build().sum());
        show("built", () -> builder.add(6));
        show("multi", () -> IntStream.of(1, 2).mapMulti((n, out) -> { out.accept(n); out.accept(-n); }).boxed().toList() + " "
                + Stream.of("ab", "c").mapMultiToInt((text, out) -> text.chars().forEach(out)).sum()
                + five.stream().mapMultiToDouble((n, out) -> out.accept(n / 2.0)).limit(2).boxed().toList());
        show("concurrent", () -> five.stream().collect(Collectors.groupingByConcurrent(n -> n % 2, java.util.concurrent.ConcurrentSkipListMap::new, Collectors.counting())));
        java.util.random.RandomGenerator random = new Random(7);
        show("random", () -> random.nextFloat(2) + " " + random.nextFloat(1, 3) + " " + random.nextDouble(5) + " " + random.nextLong(1000) + random.longs(2, 0, 9).boxed().toList());
        show("bound", () -> random.nextDouble(-1));
        SplittableRandom parent = new SplittableRandom(3), child = parent.split();
        byte[] bytes = new byte[10];
        child.nextBytes(bytes);
        show("split", () -> parent.nextInt(100) + " " + child.nextFloat() + " " + child.doubles(1, 2, 3).sum() + Arrays.toString(bytes));
        List<Integer> cards = new ArrayList<>(five);
        Collections.shuffle(cards, parent);
        show("shuffled", () -> cards + " " + java.util.random.RandomGenerator.getDefault().nextInt(1));
    }
}
