// Shows BigInteger arithmetic: the digit sum of a large factorial.
import java.math.BigInteger;

public class BigFactorial {
    static BigInteger factorial(int n) {
        BigInteger product = BigInteger.ONE;
        for (int i = 2; i <= n; i++) product = product.multiply(BigInteger.valueOf(i));
        return product;
    }

    public static void main(String[] args) {
        String digits = factorial(4500).toString();
        int sum = 0;
        for (char digit : digits.toCharArray()) sum += digit - '0';
        System.out.println(digits.length() + " " + sum);
    }
}
