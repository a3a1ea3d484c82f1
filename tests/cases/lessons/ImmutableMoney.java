// jdk: 17
import java.math.*;
public class ImmutableMoney {
    static void addTax(BigDecimal price) { price.multiply(new BigDecimal("1.2")); }
    public static void main(String[] args) {
        BigDecimal price = new BigDecimal("19.99");
        addTax(price);
        System.out.println(price);
        System.out.println(price.add(BigDecimal.ONE).divide(BigDecimal.valueOf(3), 2, RoundingMode.HALF_UP));
        System.out.println(BigDecimal.valueOf(10) == BigDecimal.TEN);
        System.out.println(new BigDecimal("1.0").equals(new BigDecimal("1.00")));
        BigInteger f = BigInteger.ONE;
        for (int i = 2; i <= 25; i++) f = f.multiply(BigInteger.valueOf(i));
        System.out.println(f + " needs " + f.bitLength() + " bits");
    }
}
