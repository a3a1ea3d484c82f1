// jdk: 17 25
// When a stream notices that its source has changed, and what `toList` gives.
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class StreamsMeetChanges {
    public static void main(String[] args) {
        List<Collection<Integer>> all = Arrays.asList(new ArrayList<>(), new LinkedList<>(), new HashSet<>(), new LinkedHashSet<>(),
            new TreeSet<>(), new Vector<>(), new PriorityQueue<>(), new ConcurrentLinkedQueue<>(),
            new ConcurrentSkipListSet<>(), ConcurrentHashMap.newKeySet(), new CopyOnWriteArrayList<>());
        for (Collection<Integer> numbers : all) {
            numbers.addAll(Arrays.asList(1, 2, 3, 4));
            System.out.print(numbers.getClass().getSimpleName() + " " + numbers.spliterator().getExactSizeIfKnown() + ":");
            try {
                numbers.stream().forEach(n -> {
                    System.out.print(" " + n);
                    if (n == 2) numbers.add(5);
                });
                System.out.println();
            } catch (ConcurrentModificationException e) {
                System.out.println(" changed");
            }
        }
        List<String> words = Stream.of("a", null).toList();
        System.out.println(words + " " + words.getClass().getName() + " " + words.contains(null) + " " + Stream.of(1).toList().getClass().getName());
        PriorityQueue<Integer> falling = new PriorityQueue<>(Comparator.reverseOrder());
        falling.addAll(Arrays.asList(1, 3, 2));
        System.out.println(new PriorityQueue<>(falling).poll() + " " + new PriorityQueue<>(new TreeSet<>(falling).descendingSet()).poll());
    }
}
