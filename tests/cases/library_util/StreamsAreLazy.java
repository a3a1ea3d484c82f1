// jdk: 8 11 17 21 25
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class StreamsAreLazy {
    static StringBuilder seen = new StringBuilder();

    static <T> Consumer<T> note(String tag) { return it -> seen.append(tag).append(it).append(' '); }

    static void show(String name, Supplier<Object> work) {
        Object result;
        try {
            result = work.get();
        } catch (RuntimeException failure) {
            result = failure instanceof NullPointerException ? "NPE" : failure;
        }
        System.out.println(name + ": " + result + " | " + seen);
        seen.setLength(0);
    }

    static List<Integer> some() { return new ArrayList<>(Arrays.asList(3, 1, 4, 1, 5)); }

    public static void main(String[] args) {
        show("no terminal", () -> some().stream().peek(note("a")) != null);
        show("depth first", () -> some().stream().peek(note("a")).filter(n -> n > 1).peek(note("b")).map(n -> n * 2).collect(Collectors.toList()));
        show("first", () -> some().stream().peek(note("a")).filter(n -> n > 3).findFirst());
        show("barrier", () -> some().stream().peek(note("a")).sorted().peek(note("b")).limit(2).collect(Collectors.toList()));
        show("sorted twice", () -> new TreeSet<>(some()).stream().peek(note("a")).sorted().peek(note("b")).findFirst());
        show("reversed", () -> new TreeSet<>(some()).descendingSet().stream().sorted().findFirst());
        show("count", () -> some().stream().peek(note("a")).count());
        show("count filtered", () -> some().stream().peek(note("a")).filter(n -> true).count());
        show("count sliced", () -> some().stream().peek(note("a")).skip(1).limit(2).count());
        show("limit 0", () -> some().stream().peek(note("a")).limit(0).toArray().length);
        show("endless", () -> Stream.iterate(1, n -> n * 2).peek(note("a")).skip(2).limit(3).reduce(Integer::sum));
        show("flat", () -> some().stream().flatMap(n -> Stream.of(n, -n).peek(note("i")).onClose(() -> seen.append("x "))).anyMatch(n -> n == 1));
        show("flat endless", () -> Stream.of(7).flatMap(n -> Stream.generate(() -> n)).limit(2).collect(Collectors.toList()));
        show("distinct", () -> some().stream().peek(note("a")).distinct().peek(note("b")).allMatch(n -> n < 5));
        show("iterator", () -> {
            Iterator<Integer> it = some().stream().peek(note("a")).filter(n -> n != 1).flatMap(n -> Stream.of(n, n)).iterator();
            return it.next() + " " + it.next() + " " + it.hasNext();
        });
        show("concat", () -> Stream.concat(some().stream().peek(note("a")).limit(2), Stream.of(9, 8).peek(note("b"))).limit(3).collect(Collectors.toList()));
        show("concat sorted", () -> Stream.concat(some().stream().sorted(), Stream.of(0)).map(String::valueOf).collect(Collectors.joining()));
        show("late binding", () -> {
            List<Integer> list = some();
            Set<Integer> set = new HashSet<>(list);
            Stream<Integer> first = list.stream(), second = set.stream();
            list.add(9);
            set.add(9);
            return first.count() + " " + second.count();
        });
        show("interference", () -> {
            List<Integer> list = some();
            list.stream().peek(note("a")).forEach(n -> list.remove(n));
            return list;
        });
        show("twice", () -> {
            Stream<Integer> once = some().stream();
            once.filter(n -> true);
            return once.count();
        });
        show("closed", () -> {
            Stream<Integer> stream = some().stream().onClose(() -> seen.append("one ")).map(n -> n).onClose(() -> seen.append("two "));
            stream.close();
            stream.close();
            return stream.count();
        });
        show("negative", () -> some().stream().limit(-1));
        show("null first", () -> Stream.of((String) null).findFirst());
        show("wrong array", () -> Stream.<Object>of("a", "b").toArray(String[]::new).getClass());
        show("unsized array", () -> Arrays.toString(some().stream().filter(n -> n > 1).toArray(Integer[]::new)));
        show("builder", () -> Stream.<String>builder().add("a").add("b").build().collect(Collectors.toList()));
        Iterable<Integer> plain = () -> some().iterator();
        show("iterable", () -> StreamSupport.stream(plain.spliterator(), false).peek(note("a")).count());
    }
}
