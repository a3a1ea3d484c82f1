// jdk: 17
import java.text.DecimalFormat;
import java.util.*;
public class FootprintTable {
    enum Kind { BYTE(Byte.BYTES), INT(Integer.BYTES), DOUBLE(Double.BYTES); final int size; Kind(int s) { size = s; } }
    public static void main(String[] args) {
        DecimalFormat df = new DecimalFormat("#,##0.00");
        Map<Kind, Long> m = new EnumMap<>(Kind.class);
        for (Kind k : EnumSet.allOf(Kind.class)) m.put(k, 16 + 1_000_000L * k.size);
        m.forEach((k, v) -> System.out.println(String.format("%-8s%12s KB", k, df.format(v / 1024.0))));
        BitSet bits = new BitSet(1000); bits.set(3, 6);
        System.out.println(bits + " " + bits.size() / 8);
    }
}
