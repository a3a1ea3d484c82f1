// flags: -Xmx128m
// A sorted map of boxed numbers that outgrows the heap.
import java.util.*;

public class SortedSquares {
    static Map<Integer, Long> squares = new TreeMap<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) squares.put(n, (long) n * n);
    }
}
