// jdk: 8 25
import java.math.*;
import java.text.*;
import java.util.*;

public class BigNumbers {
    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static BigInteger draw(Random random) {
        BigInteger value = BigInteger.ONE;
        for (int words = random.nextInt(4); words > 0; words--) {
            long[] choices = {0, 0xFFFFFFFFL, 0x80000000L, random.nextInt() & 0xFFFFFFFFL};
            value = value.shiftLeft(32).add(BigInteger.valueOf(choices[random.nextInt(4)]));
        }
        return random.nextBoolean() ? value : value.negate();
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int i = 0; i < 12; i++) {
            BigInteger a = draw(random).multiply(draw(random)).subtract(draw(random));
            BigInteger b = draw(random);
            System.out.println(a.toString(16) + Arrays.toString(a.divideAndRemainder(b)) + a.shiftRight(33) + " "
                    + a.bitLength() + " " + a.hashCode() + " " + a.longValue() + new BigInteger(a.toString()).equals(a));
        }
        for (String text : "0.00 -2.5 1E+3 1.2345e-9 600.0 99999999999999999999.95".split(" ")) {
            BigDecimal d = new BigDecimal(text);
            System.out.println(d + " " + d.stripTrailingZeros() + " " + d.divide(new BigDecimal("0.8")) + " "
                    + d.divide(BigDecimal.valueOf(7), MathContext.DECIMAL32) + " " + d.round(new MathContext(2)) + " "
                    + d.movePointRight(2) + " " + d.setScale(0, RoundingMode.HALF_EVEN) + " " + d.hashCode());
        }
        System.out.println(new BigDecimal(0.1) + " " + new BigDecimal(1e22) + " " + BigDecimal.valueOf(1e10));
        attempt(() -> BigDecimal.ONE.divide(BigDecimal.valueOf(3)));
        attempt(() -> BigDecimal.ONE.divide(BigDecimal.ZERO));
        attempt(() -> BigDecimal.ONE.divide(BigDecimal.ZERO, 2, RoundingMode.UP));
        attempt(() -> new BigDecimal("1.5").setScale(0));
        attempt(() -> new BigDecimal("1x"));
        for (String pattern : new String[] {"#.##", "#.00", "0.0%", "#,###", "$000.# MB", ".##"}) {
            DecimalFormat format = new DecimalFormat(pattern);
            for (double value : new double[] {0, 0.125, -0.001, 2.675, 1234567.5}) System.out.print(format.format(value) + "|");
            System.out.println(format.format(1000L));
        }
        System.out.println(MessageFormat.format("{0} isn''t '{'{1}} {2}", 12345, "x"));
    }
}
