// jdk: 21 25
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class NullsAmongElements {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static Object sorted(Comparator<String> order, String... elements) {
        Arrays.sort(elements, order);
        return Arrays.asList(elements);
    }

    public static void main(String[] args) {
        show("tree", () -> new TreeSet<String>().add(null));
        show("filled tree", () -> new TreeSet<>(List.of("a")).add(null));
        show("heap", () -> new PriorityQueue<Object>().add(new Object()));
        show("sort", () -> sorted(null, "b", null));
        show("sort later", () -> sorted(null, "b", "a", "c", null));
        show("natural", () -> sorted(Comparator.naturalOrder(), "b", null));
        show("reversed", () -> sorted(Comparator.reverseOrder(), null, "b"));
        show("stream", () -> Stream.of("a", null).sorted().toList());
        show("max", () -> Collections.max(Arrays.asList(1, null)));
        show("concurrent", () -> new ConcurrentHashMap<String, String>().put(null, ""));
        show("concurrent", () -> new ConcurrentHashMap<String, String>().remove(null));
        show("set", () -> Set.of(1, null, 2));
        show("set", () -> Set.of(1).contains(null));
        show("map", () -> Map.of(null, 1, 2, 3));
        show("map", () -> Map.of(1, 2).get(null));
        show("enums", () -> new EnumMap<>(TimeUnit.class).put(null, 1));
        show("enums", () -> EnumSet.noneOf(TimeUnit.class).add(null));
        show("copy", () -> new ArrayList<>((Collection<?>) null));
        show("copy", () -> new HashSet<>((Collection<?>) null));
        show("function", () -> Optional.empty().map(null));
        show("function", () -> Stream.of(1).filter(null));
        show("array", () -> new ArrayList<Object>(List.of(1)).toArray(new String[0]));
    }
}
