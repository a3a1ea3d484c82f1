// jdk: 8 11 17 21 25
// flags: -XX:+UseG1GC -XX:ParallelGCThreads=1 -Xms32m -Xmx64m -Xmn8m -XX:+ExplicitGCInvokesConcurrent
// The beans name G1's parts. Only the old generation has a maximum, and from 21 on Remark and Cleanup are counted.
import java.lang.management.*;

public class BeansOfG1 {
    public static void main(String[] args) {
        System.gc();
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(bean.getName() + " " + bean.getCollectionCount());
            for (String pool : bean.getMemoryPoolNames()) System.out.println("  " + pool);
        }
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) System.out.println(pool.getName() + " " + pool.getUsage().getMax());
        }
    }
}
