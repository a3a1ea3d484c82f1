// jdk: 21 25
import java.util.*;
import java.util.concurrent.*;

public class WrappersOfEveryKind {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static String name(Object it) { return it.getClass().getName(); }

    public static void main(String[] args) {
        TreeSet<Integer> tree = new TreeSet<>(List.of(1, 3, 5, 7));
        TreeMap<Integer, String> map = new TreeMap<>(Map.of(1, "a", 3, "b", 5, "c"));
        for (NavigableSet<Integer> set : List.of(Collections.unmodifiableNavigableSet(tree), Collections.synchronizedNavigableSet(tree))) {
            show(name(set), () -> set.floor(4) + " " + set.higher(5) + set.descendingSet() + set.headSet(5, true) + set.subSet(3, 7) + set.reversed());
            show("poll", set::pollFirst);
        }
        for (NavigableMap<Integer, String> view : List.of(Collections.unmodifiableNavigableMap(map), Collections.synchronizedNavigableMap(map))) {
            show(name(view), () -> view.floorEntry(4) + " " + view.descendingMap() + view.tailMap(3, false) + view.navigableKeySet());
            show("poll", view::pollLastEntry);
        }
        show("sorted", () -> Collections.synchronizedSortedSet(tree).first() + " " + Collections.synchronizedSortedMap(map).headMap(3));
        show("empty", () -> Collections.emptySortedSet() + " " + Collections.emptyNavigableMap() + Collections.emptyListIterator().hasPrevious());
        List<Collection> checked = List.of(Collections.checkedCollection(new ArrayList<>(), String.class),
                Collections.checkedList(new ArrayList<>(), String.class), Collections.checkedList(new LinkedList<>(), String.class),
                Collections.checkedSet(new HashSet<>(), String.class), Collections.checkedQueue(new ArrayDeque<>(), String.class),
                Collections.checkedSortedSet(new TreeSet<>(), String.class));
        for (Collection raw : checked) {
            show(name(raw), () -> raw.add("fits") + " " + raw);
            show("add", () -> raw.add(1));
        }
        Map raw = Collections.checkedMap(new HashMap<>(Map.of("k", 1)), String.class, Integer.class);
        show("key", () -> raw.put(1, 1));
        show("value", () -> raw.put("k", "v"));
        show("merge", () -> raw.merge("k", 1, (a, b) -> "v"));
        show("entry", () -> ((Map.Entry) raw.entrySet().iterator().next()).setValue("v"));
        show("sorted map", () -> Collections.checkedSortedMap(map, Integer.class, String.class).firstEntry());
        Queue<Integer> stack = Collections.asLifoQueue(new ArrayDeque<>());
        show("lifo", () -> stack.addAll(List.of(1, 2, 3)) + " " + stack.remove() + stack);
        SequencedSet<String> recent = Collections.newSequencedSetFromMap(new LinkedHashMap<>());
        recent.add("a");
        recent.addFirst("b");
        show("sequenced", () -> recent + " " + recent.reversed());
        LinkedHashMap<String, String> linked = new LinkedHashMap<>();
        linked.put(null, "v");
        show(name(linked.firstEntry()), () -> linked.firstEntry().setValue("w"));
        show(name(map.firstEntry()), () -> map.firstEntry().setValue("w"));
        LinkedHashMap<Integer, Integer> bounded = new LinkedHashMap<>() {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 1; }
        };
        show("first is eldest", () -> bounded.putFirst(1, 1) + " " + bounded.putFirst(2, 2) + bounded + new IdentityHashMap<>(bounded).clone());
        show("copy", () -> Map.Entry.copyOf(map.firstEntry()));
        Dictionary<String, Integer> table = new Hashtable<>(Map.of("k", 1));
        show("dictionary", () -> table.keys().asIterator().next());
        show("enum set", () -> ((Set) EnumSet.of(TimeUnit.DAYS, TimeUnit.HOURS)).add(Thread.State.NEW));
        show("enum map", () -> ((Map) new EnumMap<>(TimeUnit.class)).put(Thread.State.NEW, 1));
        show("bits", () -> BitSet.valueOf(new long[] {0b1101110}).get(2, 6) + " " + BitSet.valueOf(new long[] {7}).previousClearBit(2));
        show("vector", () -> new Vector<>(List.of(1, 2, 1)).lastIndexOf(1, 1));
        show("index", () -> Objects.checkIndex(5_000_000_000L, 3L));
        Properties settings = new Properties();
        settings.putAll(Map.of("a key", " x=1\té", "z", "#", "m", ""));
        java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
        show("stored", () -> {
            settings.store(out, "two\nlines");
            return out.toString().replaceAll("#.*UTC.*\n", "") + Collections.list(settings.propertyNames());
        });
    }
}
