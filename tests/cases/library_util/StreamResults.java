// jdk: 8 11 17 21 25
import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class StreamResults {
    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static Stream<String> words(boolean parallel) {
        List<String> all = Arrays.asList("pear fig plum apple kiwi lime quince date fig peach mango".split(" "));
        return parallel ? all.parallelStream() : all.stream();
    }

    public static void main(String[] args) throws Exception {
        for (boolean p : new boolean[] {false, true}) {
            show(words(p).collect(toList()), words(p).collect(toSet()), words(p).collect(toCollection(TreeSet::new)));
            show(words(p).collect(joining()), words(p).collect(joining(", ", "<", ">")), words(p).collect(counting()));
            show(words(p).collect(groupingBy(String::length)), words(p).collect(groupingBy(w -> w.charAt(0), TreeMap::new, mapping(String::toUpperCase, joining("+")))));
            show(words(p).collect(partitioningBy(w -> w.length() > 4)), words(p).collect(partitioningBy(String::isEmpty, counting())));
            show(words(p).collect(toMap(w -> w, String::length, Integer::sum, LinkedHashMap::new)), words(p).distinct().collect(toMap(w -> w, String::length)));
            show(words(p).collect(summingInt(String::length)), words(p).collect(averagingLong(String::length)), words(p).collect(summarizingInt(String::length)));
            show(words(p).collect(maxBy(Comparator.comparing(String::length))), words(p).min(Comparator.comparingInt(String::length)), words(p).collect(reducing(0, String::length, Math::max)));
            show(words(p).sorted(Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder())).skip(2).limit(4).collect(collectingAndThen(toList(), Collections::unmodifiableList)).toString());
            show(words(p).flatMapToInt(String::chars).distinct().sorted().mapToObj(c -> (char) c).toArray(), words(p).filter(w -> w.contains("i")).findFirst());
            show(words(p).reduce(0, (n, w) -> n + w.length(), Integer::sum), words(p).collect(StringBuilder::new, StringBuilder::append, StringBuilder::append));
            show(words(p).anyMatch("lime"::equals), words(p).allMatch(w -> w.length() > 3), words(p).noneMatch(String::isEmpty), words(p).toArray(String[]::new));
            show(words(p).collect(groupingByConcurrent(String::length, counting())), words(p).collect(Collector.of(StringBuilder::new, (b, w) -> b.append(w.charAt(0)), StringBuilder::append, StringBuilder::toString)));
            words(p).map(String::length).forEachOrdered(System.out::print);
            System.out.println();
        }
        try {
            words(false).collect(toMap(w -> w, String::length));
        } catch (IllegalStateException duplicate) {
            show(duplicate.getMessage());
        }
        show(IntStream.range(0, 5).toArray(), IntStream.rangeClosed(Integer.MAX_VALUE - 1, Integer.MAX_VALUE).sum(), IntStream.range(3, 3).max());
        show(LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b), LongStream.of(4, 2, 4).distinct().summaryStatistics(), IntStream.empty().average());
        show(IntStream.of(3, -1, 2).sorted().asLongStream().asDoubleStream().map(Math::abs).boxed().collect(toList()), Arrays.stream(new int[] {1, 2, 3, 4}, 1, 3).sum());
        show(DoubleStream.of(0.1, 0.2, 0.3).sum(), DoubleStream.of(1 / 0.0, 1).sum(), DoubleStream.of(2.5, -0.0, 0.0).sorted().toArray(), DoubleStream.of(1, 2).summaryStatistics());
        Random random = new Random(5);
        for (int i = 0; i < 12; i++) show(random.doubles(3 + i, -100, 100).sum(), random.doubles(4).boxed().collect(averagingDouble(d -> d)));
        show(new Random(1).ints(5, 0, 100).toArray(), new Random(1).ints(0, 16).limit(4).toArray(), new Random(1).longs(3, 5, 50).toArray(), new Random(1).ints(2).toArray());
        show("a😀b".chars().count(), "a😀b".codePoints().toArray(), new StringBuilder("hi").chars().sum(), IntStream.range(0, 3).iterator().nextInt());
        show(LongStream.range(0, 20_000).parallel().sum(), LongStream.range(1, Long.MAX_VALUE).parallel().filter(n -> n % 77 == 0).findFirst());
        show(Stream.iterate(1L, n -> n + 1).limit(3000).parallel().reduce(0L, Long::sum), IntStream.iterate(1, n -> n + 1).parallel().anyMatch(n -> n == 500));
        show(IntStream.range(0, 3000).boxed().collect(toSet()).parallelStream().mapToInt(n -> n).filter(n -> n % 7 == 0).sorted().skip(420).toArray());
        Set<String> threads = ConcurrentHashMap.newKeySet();
        IntStream.range(0, 8).parallel().forEach(n -> {
            threads.add(Thread.currentThread().getName().replaceAll("\\d", ""));
            java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
        });
        show(new TreeSet<>(threads));
    }
}
