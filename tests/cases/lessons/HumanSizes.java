// jdk: 17
import java.math.*;
public class HumanSizes {
    static String human(long bytes) {
        if (bytes < 1024) return bytes + " B";
        int z = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return new BigDecimal((double) bytes / (1L << z * 10)).setScale(2, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString() + " KMGT".charAt(z) + "B";
    }
    public static void main(String[] args) {
        Runtime rt = Runtime.getRuntime();
        System.out.println(rt.freeMemory() <= rt.totalMemory() && rt.totalMemory() <= rt.maxMemory());
        for (long n : new long[]{24, 4016, 40_000_016, 1L << 35}) System.out.println(human(n));
        System.out.println(Runtime.version().feature() >= 8 ? "Metaspace" : "PermGen");
    }
}
