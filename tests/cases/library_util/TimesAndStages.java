// jdk: 25
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;

public class TimesAndStages {
    public static void main(String[] args) throws Exception {
        for (long millis : new long[] {0, 1500, -1500, 3_660_010}) {
            Duration time = Duration.ofMillis(millis);
            System.out.println(time + " " + time.toMillis() + " " + Instant.EPOCH.plus(time));
        }
        for (long day : new long[] {-1, 0, 11016, 11017, 19722, 47541}) {
            LocalDate date = LocalDate.ofEpochDay(day);
            System.out.println(date + " " + date.getDayOfWeek() + " " + date.plusYears(1) + " " + date.hashCode());
        }
        LocalDateTime moment = LocalDateTime.of(2024, 2, 28, 23, 5).plusHours(2);
        System.out.println(moment + moment.format(DateTimeFormatter.ofPattern(" yy/M/d 'at' hh:mm:ss.SSS")));

        CompletableFuture<Integer> source = new CompletableFuture<>();
        source.thenRun(() -> System.out.println("added first"));
        source.thenAccept(n -> System.out.println("added last " + n));
        CompletableFuture<Integer> failed = source.thenCompose(n -> CompletableFuture.supplyAsync(() -> n / 0));
        source.complete(4);
        System.out.println(failed.handle((n, e) -> e.toString()).join());
        try {
            CompletableFuture.allOf(source, failed).get();
        } catch (ExecutionException e) {
            System.out.println(e);
        }

        ThreadFactory factory = Thread.ofPlatform().name("w", 3).daemon().factory();
        System.out.println(factory.newThread(() -> {}).getName() + factory.newThread(() -> {}).getName());
        SequencedMap<Integer, String> map = new LinkedHashMap<>(new TreeMap<>(Map.of(1, "a", 2, "b")));
        System.out.println(map.reversed() + " " + map.sequencedValues().getLast() + map.sequencedEntrySet().reversed());
    }
}
