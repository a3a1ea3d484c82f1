// jdk: 17 21 25
import java.text.*;
import java.util.*;

public class CompactNumbers {
    public static void main(String[] args) throws Exception {
        for (Locale locale : new Locale[] {Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.JAPAN}) {
            for (NumberFormat.Style style : NumberFormat.Style.values()) {
                NumberFormat format = NumberFormat.getCompactNumberInstance(locale, style);
                for (long number : new long[] {0, 999, 1000, 2500, 9999, 12345, 999999, 1000000, -7123456, 314900000, 5000000000000000L}) {
                    System.out.print(format.format(number) + "|");
                }
                System.out.print(format.format(999.9) + "|" + format.format(12.34) + "|");
                format.setMaximumFractionDigits(2);
                System.out.println(format.format(7123456) + "|" + format.format(2345.0) + "|" + format.format(999999) + "|" + format.parse(format.format(25000)));
            }
        }
    }
}
