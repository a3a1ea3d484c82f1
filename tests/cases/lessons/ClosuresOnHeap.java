// jdk: 25
import java.util.*;
import java.util.function.*;
public class ClosuresOnHeap {
    static IntSupplier counter() { int[] n = {0}; return () -> ++n[0]; }
    static <T, R> Function<T, R> memo(Function<T, R> f) { var m = new HashMap<T, R>(); return t -> m.computeIfAbsent(t, f); }
    static OptionalInt firstEven(int... xs) { for (int x : xs) if (x % 2 == 0) return OptionalInt.of(x); return OptionalInt.empty(); }
    public static void main(String[] args) {
        var a = counter(); var b = counter(); a.getAsInt();
        System.out.println(a.getAsInt() + " " + b.getAsInt() + " " + (a.getClass() == b.getClass()));
        Function<Integer, int[]> arrays = memo(int[]::new);
        System.out.println(arrays.apply(3) == arrays.apply(3));
        System.out.println(firstEven(1, 4) + " " + (firstEven() == firstEven(3)));
    }
}
