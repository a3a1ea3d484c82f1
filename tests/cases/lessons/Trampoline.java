// jdk: 17
// flags: -Xss256k
import java.math.BigInteger;
import java.util.function.Supplier;

public class Trampoline {
    sealed interface Step<T> permits Done, More {}
    record Done<T>(T value) implements Step<T> {}
    record More<T>(Supplier<Step<T>> next) implements Step<T> {}

    static long naive(int n) {
        return n == 0 ? 0 : n + naive(n - 1);
    }

    static Step<BigInteger> sum(int n, BigInteger acc) {
        if (n == 0) return new Done<>(acc);
        return new More<>(() -> sum(n - 1, acc.add(BigInteger.valueOf(n))));
    }

    public static void main(String[] args) {
        try {
            naive(30_000);
        } catch (StackOverflowError e) {
            System.out.println("naive: " + e + " in " + e.getStackTrace()[0].getMethodName());
        }
        Step<BigInteger> s = sum(30_000, BigInteger.ZERO);
        while (s instanceof More<BigInteger> m) {
            s = m.next().get();
        }
        System.out.printf("trampolined: %,d%n", ((Done<BigInteger>) s).value());
    }
}
