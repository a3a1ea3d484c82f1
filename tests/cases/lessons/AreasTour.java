// jdk: 17
import java.lang.management.*;
public class AreasTour {
    public static void main(String[] args) {
        MemoryMXBean bean = ManagementFactory.getMemoryMXBean();
        MemoryUsage heap = bean.getHeapMemoryUsage();
        System.out.println("used <= committed: " + (heap.getUsed() <= heap.getCommitted()));
        System.out.println("non-heap in use: " + (bean.getNonHeapMemoryUsage().getUsed() > 0));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Metaspace")) System.out.println(pool.getName() + " is " + pool.getType());
        }
        long before = 0, after = 0;
        for (GarbageCollectorMXBean gc : ManagementFactory.getGarbageCollectorMXBeans()) before += gc.getCollectionCount();
        bean.gc();
        for (GarbageCollectorMXBean gc : ManagementFactory.getGarbageCollectorMXBeans()) after += gc.getCollectionCount();
        System.out.println("collected: " + (after > before));
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 0);
    }
}
