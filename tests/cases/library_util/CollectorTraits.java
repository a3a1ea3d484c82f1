// jdk: 17 21 25
import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.*;

public class CollectorTraits {
    static void show(String name, Collector<? super String, ?, ?> collector) {
        System.out.println(name + " " + collector.characteristics() + " " + Stream.of("a", "bb").collect(collector));
    }

    public static void main(String[] args) {
        show("list", toList());
        show("set", toSet());
        show("collection", toCollection(HashSet::new));
        show("frozen list", toUnmodifiableList());
        System.out.println(toUnmodifiableSet().characteristics());
        show("joining", joining());
        show("counting", counting());
        show("sum", summingDouble(String::length));
        show("summary", summarizingInt(String::length));
        show("mapping", mapping(String::length, toSet()));
        show("filtering", filtering(String::isEmpty, toList()));
        show("flat", flatMapping(Stream::of, toSet()));
        show("then", collectingAndThen(toSet(), Set::size));
        show("tee of sets", teeing(toSet(), toSet(), Set::equals));
        show("tee of both", teeing(toSet(), toList(), (set, list) -> set.size() + list.size()));
        show("groups", groupingBy(String::length, toSet()));
        show("counts", groupingBy(String::length, counting()));
        show("shared groups", groupingByConcurrent(String::length));
        show("shared counts", groupingByConcurrent(String::length, counting()));
        show("parts", partitioningBy(String::isEmpty));
        show("counted parts", partitioningBy(String::isEmpty, counting()));
        show("map", toMap(it -> it, String::length));
        show("shared map", toConcurrentMap(it -> it, String::length));
        show("merged map", toConcurrentMap(it -> 1, String::length, Integer::sum));
        Collector<String, List<String>, Object> own = Collector.of(ArrayList::new, List::add, (a, b) -> a, it -> "finished",
                Collector.Characteristics.IDENTITY_FINISH, Collector.Characteristics.UNORDERED);
        show("own", own);
        show("own, mapped", mapping(String::trim, own));
        show("own, then", collectingAndThen(own, it -> it + "!"));
    }
}
