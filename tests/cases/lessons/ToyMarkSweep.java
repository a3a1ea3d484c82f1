// jdk: 25
import java.util.*;
public class ToyMarkSweep {
    sealed interface Value permits Num, Pair {}
    record Num(int n) implements Value {}
    static final class Pair implements Value { Value head, tail; }
    static final List<Value> heap = new ArrayList<>();
    static <V extends Value> V alloc(V v) { heap.add(v); return v; }
    static void collect(Value... roots) {
        Set<Value> marked = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Value> grey = new ArrayDeque<>(Arrays.asList(roots));
        while (!grey.isEmpty()) switch (grey.pop()) {
            case Pair p when marked.add(p) -> { Optional.ofNullable(p.head).ifPresent(grey::push); Optional.ofNullable(p.tail).ifPresent(grey::push); }
            case Pair _ -> {}
            case Num n -> marked.add(n);
        }
        int before = heap.size(); heap.removeIf(java.util.function.Predicate.not(marked::contains));
        IO.println("freed %d of %d (%.1f%%)".formatted(before - heap.size(), before, 100.0 * (before - heap.size()) / before));
    }
    void main() {
        Pair a = alloc(new Pair()), b = alloc(new Pair()); a.head = alloc(new Num(1)); a.tail = b; b.tail = a; alloc(new Num(1));
        collect(a); collect();
    }
}
