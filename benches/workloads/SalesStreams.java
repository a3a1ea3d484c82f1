// Shows stream pipelines that map, filter, group and sum.
import java.util.*;
import java.util.stream.*;

public class SalesStreams {
    record Sale(int shop, int quantity, int price) {}

    public static void main(String[] args) {
        List<Sale> sales = IntStream.range(0, 50_000)
                .mapToObj(i -> new Sale(i % 37, 1 + i % 11, 100 + i * 53 % 900)).toList();
        long checksum = 0;
        for (int minimum : new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) {
            Map<Integer, Long> revenue = sales.stream()
                    .filter(s -> s.quantity() >= minimum)
                    .collect(Collectors.groupingBy(Sale::shop,
                            Collectors.summingLong(s -> (long) s.quantity() * s.price())));
            checksum += revenue.values().stream().max(Comparator.naturalOrder()).orElseThrow();
        }
        System.out.println(checksum);
    }
}
