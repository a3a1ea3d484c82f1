// jdk: 21 25
import java.io.*;
import java.math.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class CollectionsInObjectStreams {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    public static void main(String[] args) throws Exception {
        List<Integer> two = List.of(2, 1);
        TreeSet<Integer> falling = new TreeSet<>(Comparator.reverseOrder());
        falling.addAll(two);
        Object[] all = {two, List.of(1, 2, 3), Set.of(1), Map.of(1, 2), two.stream().toList(), Arrays.asList(1), new TreeSet<>(two), falling,
            new TreeMap<String, String>(Comparator.naturalOrder()), new ArrayDeque<>(two), new PriorityQueue<>(two), new Vector<>(two),
            new Hashtable<>(Map.of(1, 2)), EnumSet.of(TimeUnit.DAYS), new EnumMap<>(Map.of(TimeUnit.DAYS, 1)), Collections.emptyList(),
            Collections.emptyMap(), Collections.singletonList(1), Collections.singletonMap(1, 2), Collections.nCopies(2, 1),
            Collections.unmodifiableList(new ArrayList<>(two)), Collections.unmodifiableSet(new HashSet<>(two)),
            Collections.unmodifiableMap(new HashMap<>()), new CopyOnWriteArrayList<>(two), new CopyOnWriteArraySet<>(two),
            new BigDecimal("-1.50"), BigInteger.TEN.pow(30), new AtomicLongArray(1), Optional.of(1)};
        for (Object each : all) {
            show(each.toString(), () -> {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                    out.writeObject(each);
                }
                Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                return bytes.size() + " " + Arrays.hashCode(bytes.toByteArray()) + " " + copy + " " + (copy == each) + " " + (copy.getClass() == each.getClass());
            });
        }
    }
}
