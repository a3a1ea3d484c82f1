// jdk: 17
import java.util.*;
public class CheapExceptions {
    static final class Fast extends RuntimeException { Fast() { super("fast", null, false, false); } }
    static void dive(int n, boolean fast) { if (n == 0) throw fast ? new Fast() : new IllegalStateException("slow"); dive(n - 1, fast); }
    @SafeVarargs static <T> T[] pack(T... xs) { return xs; }
    static <T> T[] two(T a, T b) { return pack(a, b); }
    public static void main(String[] args) {
        for (boolean fast : List.of(true, false)) try { dive(5, fast); } catch (RuntimeException e) { System.out.println(e + " keeps " + e.getStackTrace().length + " frames"); }
        try { Object[] o = new String[1]; o[0] = 1; } catch (ArrayStoreException e) { System.out.println(e); }
        String[] polluted = two("a", "b");
    }
}
