// jdk: 17 21 25
import java.util.*;
import java.util.stream.*;

public class NewerStreams {
    record Order(String who, List<String> items, double price) {}

    public static void main(String[] args) {
        var orders = List.of(new Order("ann", List.of("tea", "jam"), 7.5), new Order("bo", List.of(), 0), new Order("ann", List.of("tea"), 3));
        System.out.println(orders.stream().collect(Collectors.groupingBy(Order::who, Collectors.flatMapping(it -> it.items().stream(), Collectors.toSet()))));
        System.out.println(orders.stream().collect(Collectors.groupingBy(Order::who, Collectors.filtering(it -> it.price() > 5, Collectors.counting()))));
        String mean = orders.stream().collect(Collectors.teeing(Collectors.summingDouble(Order::price), Collectors.counting(), (sum, n) -> sum + "/" + n));
        System.out.println(mean + orders.stream().<String>mapMulti((order, out) -> order.items().forEach(out)).toList());
        System.out.println(Stream.iterate(1, n -> n < 50, n -> n * 3).dropWhile(n -> n < 3).takeWhile(n -> n < 20).toList());
        System.out.println(Stream.of(Optional.of(1), Optional.<Integer>empty()).flatMap(Optional::stream).collect(Collectors.toUnmodifiableList()));
        System.out.println("a\r\n\nb\n".lines().map(line -> "[" + line + "]").toList() + " " + Stream.ofNullable(null).count());
        List<String> holes = Stream.of("a", null).toList();
        System.out.println(holes + " " + holes.contains(null));
        try {
            holes.add("b");
        } catch (UnsupportedOperationException refused) {
            System.out.println(refused);
        }
        System.out.println(orders.stream().flatMap(it -> it.items().stream()).collect(Collectors.groupingBy(it -> it, Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed()).map(Map.Entry::getKey).findFirst().orElseThrow());
    }
}
