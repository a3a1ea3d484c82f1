// jdk: 7 8 11 17 21 25
// Big integers and doubles in hexadecimal and octal.
import java.math.BigInteger;

public class FormatRadixes {
    public static void main(String[] args) {
        for (String digits : new String[] {"0", "255", "-255", "16777216", "-123456789012345678901234567890"}) {
            System.out.printf("[%x][%<X][%<o][%<#x][%<#o][%<+x][%< o][%<(x][%<#010X][%<(#010o][%<-8x]%n", new BigInteger(digits));
        }
        System.out.printf("%064x%n", BigInteger.ONE.shiftLeft(200).add(BigInteger.TEN));
        for (double value : new double[] {1.0, -1.5, 0.0, Double.NaN, Double.NEGATIVE_INFINITY}) {
            System.out.printf("[%012a][%<+012a][%< 012A][%<12a][%<03a]%n", value);
        }
    }
}
