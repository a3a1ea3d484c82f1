// jdk: 25
import java.time.*;
import java.util.*;
import java.util.concurrent.*;

public class SmallUtilities {
    public static void main(String[] args) throws Exception {
        for (int length = 0; length < 5; length++) {
            byte[] bytes = new byte[length];
            new Random(length).nextBytes(bytes);
            String text = Base64.getEncoder().encodeToString(bytes);
            System.out.println(text + " " + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes) + " "
                    + HexFormat.ofDelimiter(":").withUpperCase().formatHex(Base64.getDecoder().decode(text)));
        }
        for (String delimiter : new String[] {",", "\\s*,\\s*", "", "\\A"}) {
            new Scanner(",a ,,b,").useDelimiter(delimiter).forEachRemaining(token -> System.out.print("<" + token + ">"));
            System.out.println();
        }
        System.out.println(LocalDate.parse("2024-02-29") + " " + LocalDateTime.parse("2024-02-29T01:02:03.45"));

        Calendar calendar = new GregorianCalendar(2020, Calendar.FEBRUARY, 29, 23, 59);
        calendar.add(Calendar.YEAR, 1);
        calendar.add(Calendar.MINUTE, 2);
        System.out.println(calendar.get(Calendar.DAY_OF_YEAR) + " " + calendar.get(Calendar.DAY_OF_WEEK));

        BlockingDeque<Integer> deque = new LinkedBlockingDeque<>(1);
        ThreadGroup group = new ThreadGroup("producers");
        Thread producer = new Thread(group, () -> {
            try {
                for (int i = 0; ; i++) deque.putFirst(i);
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        });
        producer.start();
        System.out.println(deque.takeLast() + " " + deque.take() + " " + Thread.enumerate(new Thread[4]));
        group.interrupt();
        producer.join();

        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            System.out.println(pool.<Integer>invokeAny(List.of(() -> 1 / args.length, () -> 7)));
        }
        ConcurrentSkipListMap<Integer, String> map = new ConcurrentSkipListMap<>();
        for (int i = 0; i < 4; i++) map.merge(i % 3, "x", String::concat);
        for (int key : map.keySet()) map.remove(key - 1);
        System.out.println(map + " " + Arrays.compare(new int[] {1}, new int[] {1, 0, 0}) + OptionalDouble.of(1));
    }
}
