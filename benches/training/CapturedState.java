// jdk: 17
// Closures: an array captured by a lambda outlives the frame that created it.
import java.util.function.IntSupplier;

public class CapturedState {
    static IntSupplier counter(int step) {
        int[] total = { 0 };
        return () -> total[0] += step;
    }
    public static void main(String[] args) {
        IntSupplier ones = counter(1), tens = counter(10), alias = ones;
        System.out.println("ones: " + ones.getAsInt());
        System.out.println("tens: " + tens.getAsInt());
        System.out.println("alias of ones: " + alias.getAsInt());
        System.out.println("fresh: " + counter(1).getAsInt());
    }
}
