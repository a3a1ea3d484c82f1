import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Spliterator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Exam objective: lazy pipelines, Optional, primitive streams and reductions. */
public class PipelineDrills {
    record Range(int low, int high) { }

    static String fallback() {
        System.out.println("  fallback computed");
        return "nobody";
    }

    static void laziness() {
        List<String> apes = new ArrayList<>(List.of("gibbon", "bonobo"));
        Stream<String> pipeline = apes.stream()
                .peek(name -> System.out.println("  saw " + name))
                .filter(name -> name.startsWith("g"))
                .limit(2);
        apes.add("gorilla");
        apes.add("orangutan");
        System.out.println("nothing has run yet");
        System.out.println(pipeline.toList());
        System.out.println(Stream.iterate(1, n -> n * 3).dropWhile(n -> n < 5)
                .takeWhile(n -> n < 300).map(String::valueOf).collect(Collectors.joining("<")));
    }

    static void optionals() {
        Optional<String> keeper = Optional.of("Tess");
        System.out.println(keeper.orElse(fallback()));
        System.out.println(keeper.orElseGet(PipelineDrills::fallback));
        Optional<String> none = keeper.filter(String::isEmpty);
        none.ifPresentOrElse(System.out::println, () -> System.out.println(none));
        try {
            none.orElseThrow();
        } catch (NoSuchElementException e) {
            System.out.println(e.getMessage());
        }
    }

    static void primitives() {
        IntSummaryStatistics stats = "banana".chars().map(c -> c - 'a').summaryStatistics();
        System.out.println(stats);
        System.out.println(IntStream.empty().average() + " " + DoubleStream.of(0.1, 0.2).sum());
        System.out.println(LongStream.rangeClosed(1, 15).reduce(1, Math::multiplyExact));
        Range range = IntStream.of(7, 3, 11).boxed().collect(Collectors.teeing(
                Collectors.minBy(Integer::compare), Collectors.maxBy(Integer::compare),
                (low, high) -> new Range(low.get(), high.get())));
        System.out.println(range);
    }

    static void splitting() {
        List<String> feed = List.of("fig", "yam", "kale", "oats", "plum", "corn");
        Spliterator<String> rest = feed.spliterator();
        Spliterator<String> front = rest.trySplit();
        front.tryAdvance(item -> System.out.println("first " + item));
        System.out.println(front.estimateSize() + " and " + rest.estimateSize() + " left");

        // An associative reduction gives the same answer in parallel.
        int letters = feed.parallelStream().reduce(0, (n, s) -> n + s.length(), Integer::sum);
        StringBuilder initials = feed.parallelStream().map(s -> s.charAt(0))
                .collect(StringBuilder::new, StringBuilder::append, StringBuilder::append);
        System.out.println(letters + " " + initials);
        feed.parallelStream().skip(4).map(String::toUpperCase).forEachOrdered(System.out::println);
    }

    public static void main(String[] args) {
        laziness();
        optionals();
        primitives();
        splitting();
    }
}
