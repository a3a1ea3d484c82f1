// jdk: 8
// flags: -Xms20m -Xmx20m -Xmn10m -XX:+UseSerialGC
import java.lang.management.*;
/** 大对象进入老年代 */
public class WhereIsBigArray {
    private static final int _1MB = 1024 * 1024;
    public static void main(String[] args) {
        byte[] big = new byte[9 * _1MB];
        for (MemoryPoolMXBean p : ManagementFactory.getMemoryPoolMXBeans())
            if (p.getType() == MemoryType.HEAP) System.out.println(p.getName() + " 超过8M? " + (p.getUsage().getUsed() > 8 * _1MB));
        for (GarbageCollectorMXBean g : ManagementFactory.getGarbageCollectorMXBeans()) System.out.println(g.getName());
    }
}
