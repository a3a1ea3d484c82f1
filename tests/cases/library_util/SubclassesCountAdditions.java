// jdk: 8 11 21 25
import java.util.*;
import java.util.concurrent.*;

public class SubclassesCountAdditions {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static int calls;

    static class CountingDeque extends ArrayDeque<Integer> {
        public boolean add(Integer element) { calls += 1; return super.add(element); }
        public void addLast(Integer element) { calls += 10; super.addLast(element); }
    }

    static class CountingStack extends Stack<Integer> {
        public boolean add(Integer element) { calls += 1; return super.add(element); }
        public void add(int index, Integer element) { calls += 10; super.add(index, element); }
    }

    static class CountingMap extends ConcurrentHashMap<Integer, Integer> {
        public Integer put(Integer key, Integer value) { calls += 1; return super.put(key, value); }
    }

    static class Key {
        public int hashCode() { return ++calls; }
    }

    static void count(String label, Runnable action) {
        calls = 0;
        action.run();
        show(label, () -> calls);
    }

    public static void main(String[] args) {
        count("deque", () -> new CountingDeque().addAll(Arrays.asList(1, 2)));
        count("deque", () -> new CountingDeque().offer(1));
        count("stack", () -> new CountingStack().addAll(Arrays.asList(1, 2)));
        count("stack", () -> new CountingStack().push(1));
        count("map", () -> new CountingMap().putAll(Collections.singletonMap(1, 2)));
        count("hashes", () -> new HashMap<Object, Integer>(Collections.singletonMap(1, 2)).putIfAbsent(new Key(), 1));
        count("unchecked", () -> new PriorityBlockingQueue<Integer>().put(1));
        count("unchecked", () -> new ConcurrentSkipListSet<Integer>().clone());
    }
}
