// jdk: 21 25
import java.util.*;

public class SequencedViewsRefuse {
    static void attempt(Runnable change) {
        try {
            change.run();
            System.out.println("allowed");
        } catch (RuntimeException refused) {
            System.out.println(refused);
        }
    }

    public static void main(String[] args) {
        LinkedHashSet<String> names = new LinkedHashSet<>(List.of("b", "a"));
        SequencedSet<String> set = Collections.unmodifiableSequencedSet(names);
        SequencedCollection<String> plain = Collections.unmodifiableSequencedCollection(names);
        names.addFirst("c");
        for (SequencedCollection<String> view : List.of(set, plain)) {
            System.out.println(view.getClass().getName() + view + view.reversed() + view.getFirst() + view.getLast() + view.equals(names));
            attempt(() -> view.addFirst("d"));
            attempt(view::removeLast);
            attempt(view.reversed()::clear);
        }
        System.out.println((Collections.unmodifiableSequencedSet(set) == set) + " " + (Collections.unmodifiableSequencedCollection(plain) == plain));
        attempt(Collections.unmodifiableSequencedSet(new LinkedHashSet<String>())::removeFirst);

        LinkedHashMap<String, Integer> ages = new LinkedHashMap<>();
        SequencedMap<String, Integer> map = Collections.unmodifiableSequencedMap(ages);
        System.out.println(map.firstEntry());
        attempt(map::pollFirstEntry);
        ages.put("b", 2);
        ages.put("a", 1);
        System.out.println(map.getClass().getName() + map.reversed() + map.firstEntry() + map.lastEntry() + map.sequencedKeySet().reversed());
        attempt(() -> map.putFirst("c", 3));
        attempt(() -> map.sequencedValues().removeFirst());
        attempt(() -> map.sequencedEntrySet().iterator().next().setValue(3));
        System.out.println(ages + " " + (Collections.unmodifiableSequencedMap(map) == map));
        System.out.println((Locale.of("en", "us") == Locale.US) + " " + Locale.of("zh"));
        System.out.println(java.util.regex.Pattern.compile("(?<n>\\d+)").matcher("a12").replaceAll(it -> it.group("n") + it.start("n") + it.end("n")));
    }
}
