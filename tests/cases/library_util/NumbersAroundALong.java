// jdk: 11 21 25
import java.math.*;
import java.util.*;
import java.util.function.BiFunction;

/** Big numbers change their form at the sizes of an int and a long, and their method when very long. */
public class NumbersAroundALong {
    static final int[] BITS = {0, 3, 30, 31, 32, 33, 58, 61, 62, 63, 64, 65, 96, 200, 5000};
    static final Random random = new Random(9);

    static BigInteger whole() {
        int bits = BITS[random.nextInt(BITS.length)];
        BigInteger size = random.nextBoolean() ? new BigInteger(bits, random) : BigInteger.ONE.shiftLeft(bits);
        size = size.add(BigInteger.valueOf(random.nextInt(3) - 1));
        return random.nextBoolean() ? size : size.negate();
    }

    static void wholes(String name, BiFunction<BigInteger, BigInteger, Object> operation) {
        int hash = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 40); round++) {
            try {
                hash = 31 * hash + operation.apply(whole(), whole()).toString().hashCode();
            } catch (ArithmeticException refused) {
                hash++;
            }
        }
        System.out.println(name + " " + hash);
    }

    static void decimals(String name, BiFunction<BigDecimal, BigDecimal, Object> operation) {
        wholes(name, (a, b) -> operation.apply(new BigDecimal(a, random.nextInt(4)), new BigDecimal(b, random.nextInt(5) - 1)));
    }

    public static void main(String[] args) {
        wholes("sums", (a, b) -> List.of(a.add(b), a.subtract(b), a.multiply(b), a.compareTo(b)));
        wholes("quotients", (a, b) -> List.of(a.divide(b), a.remainder(b), a.mod(b)));
        wholes("shifts", (a, b) -> List.of(a.shiftLeft(b.intValue() % 99), a.testBit(b.intValue() % 99), a.bitLength()));
        wholes("forms", (a, b) -> List.of(a.toString(2 + b.bitLength() % 35), a.hashCode(), a.longValue(), new BigInteger(b.toString())));
        decimals("decimal sums", (a, b) -> List.of(a.add(b), a.subtract(b), a.multiply(b), a.compareTo(b)));
        for (RoundingMode mode : RoundingMode.values()) {
            decimals(mode.name(), (a, b) -> List.of(a.setScale(1, mode), a.divide(b, 2, mode)));
        }
    }
}
