// jdk: 25
// flags: -Xmx16m -XX:MaxDirectMemorySize=2m
import java.nio.ByteBuffer;
import java.util.*;

public class OomKinds {
    static void attempt(String label, Runnable r) {
        try {
            r.run();
            System.out.println(label + ": fine");
        } catch (OutOfMemoryError | ArithmeticException | NegativeArraySizeException e) {
            System.out.println(label + ": " + e.toString().replaceAll("\\d+", "N"));
        }
    }

    public static void main(String[] args) {
        attempt("heap", () -> { var _ = new long[10_000_000]; });
        attempt("limit", () -> { var _ = new byte[Integer.MAX_VALUE]; });
        attempt("matrix", () -> { var _ = new int[4000][4000]; });
        attempt("repeat", () -> "abc".repeat(Integer.MAX_VALUE));
        attempt("list", () -> new ArrayList<String>().ensureCapacity(50_000_000));
        attempt("bits", () -> new BitSet().set(2_000_000_000));
        attempt("overflow", () -> { var _ = new byte[2048 * 1024 * 1024]; });
        attempt("direct", () -> ByteBuffer.allocateDirect(4 << 20));
    }
}
