// jdk: 8 25
// Every conversion and flag of a format.
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Formatter;
import java.util.Locale;

public class FormatConversions {
    static Object attempt(int which) throws Throwable {
        switch (which) {
            case 0: return String.format("[%5d][%-5d][%05d][%+d][% d][%,d][%(d][%(,010d]", 42, 42, -42, 42, 42, Long.MIN_VALUE, -42, -1234);
            case 1: return String.format("[%x][%X][%#x][%#o][%08x][%#010X][%x][%x][%o]", 255, -255L, 255, 8, 255, 255, (byte) -1, (short) -1, -1);
            case 2: return String.format("[%f][%.0f][%#.0f][%10.2f][%-10.2f][%010.2f][%,.2f][%(.1f][%+.1f][%.20f]", 1.5, 0.5, 2.0, 3.14159, 3.14159, -3.14159, 1234567.895, -0.05, 0.0, 0.1);
            case 3: return String.format("[%.2f][%.1f][%.2f][%.3f][%f][%.1f][%.10f][%.2f]", 0.999, 9.95, 0.005, 0.0004, 1e20, -0.0, 0.1f, 0.0);
            case 4: return String.format("[%e][%.2E][%.0e][%12.3e][%e][%.1e][%e]", 12345.678, 0.00012, 25.0, -1.0, 0.0, 9.99, 1e-100);
            case 5: return String.format("[%g][%g][%g][%.3g][%G][%,.10g][%g]", 12345.678, 0.00001234, 999999.5, 0.0001, 1e10, 1234567.0, 0.0);
            case 6: return String.format("[%f][%08.2f][%(f][%+f][%E][%a][%A]", Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NaN, 1.5, -0.1);
            case 7: return String.format("[%s][%10s][%-10s][%.2s][%S][%s][%s][%s][%s][%5s]", "ab", "ab", "中", "abc", "straße", 1.5f, 'c', 7L, true, null);
            case 8: return String.format("[%s][%S][%6.3s][%1$s][%<s][%s][%h][%H][%h]", Arrays.asList(1, 2), Thread.State.NEW, new StringBuilder("builder"), "last", "hi", 255, null);
            case 9: return String.format("[%b][%b][%B][%.1b][%c][%C][%3c][%c][%d][%.1f]", "x", null, false, true, 'a', 'a', 65, 0x1F600, null, null);
            case 10: return String.format("%%|%n|%s %s", "a", "b", "unused") + String.format("%s", (Object[]) null) + String.format(Locale.US, "%,d", 1000);
            case 11: System.out.printf("before %s and %d after", "this", "that"); return "done";
            case 12: return String.format("%,.2f %,d %(d %.3e %s", new BigDecimal("1234.565"), BigInteger.TEN.pow(30), BigInteger.valueOf(-7), new BigDecimal("-1E+5"), new BigDecimal("0.10"));
            case 13: return new Formatter().format("%d", 1).format("-%s", 2).toString();
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 14; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
