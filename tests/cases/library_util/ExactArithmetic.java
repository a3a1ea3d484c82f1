// jdk: 11 21 25
import java.math.*;
import java.util.*;

public class ExactArithmetic {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static BigDecimal decimal(Random random) {
        long digits = random.nextInt(8) == 0 ? 0 : random.nextLong() >> 20 + random.nextInt(43);
        return BigDecimal.valueOf(random.nextBoolean() ? digits : digits / 100 * 100, random.nextInt(14) - 4);
    }

    public static void main(String[] args) {
        Random random = new Random(5);
        for (int round = 0; round < Integer.getInteger("rounds", 12); round++) {
            BigDecimal a = decimal(random), b = decimal(random);
            MathContext context = new MathContext(2 + random.nextInt(8), RoundingMode.values()[random.nextInt(7)]);
            int power = random.nextInt(12) - 3;
            show(a + " " + b + " " + context, () -> Arrays.toString(a.divideAndRemainder(b)) + a.divide(b, context));
            show("pow " + power, () -> a.pow(power, context));
            show("root", () -> a.sqrt(context) + " " + a.multiply(a).sqrt(context));
            show("forms", () -> a.toEngineeringString() + " " + a.ulp() + " " + a.add(b, context) + " " + new BigDecimal(a.toString(), context) + " " + a.hashCode());
            show("exact", a::intValueExact);
            BigInteger m = new BigInteger(1 + random.nextInt(90), random).subtract(b.unscaledValue()), n = a.unscaledValue();
            show("bits", () -> List.of(m.and(n), m.or(n), m.xor(n), n.andNot(m), n.flipBit(70), n.clearBit(3), n.bitCount(), n.getLowestSetBit()));
            show("bytes", () -> Arrays.toString(n.toByteArray()) + new BigInteger(m.toByteArray()) + " " + m.abs().sqrt());
            show("inverse", () -> n.modPow(BigInteger.valueOf(-3), m));
        }
    }
}
