// jdk: 7 8 11 17 21 25
// flags: -Xms20m -Xmx40m -Xmn10m
// The management beans that describe the heap, the collectors and the loaded classes.
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.util.Arrays;

public class MemoryBeans {
    static String describe(MemoryPoolMXBean pool) {
        MemoryUsage usage = pool.getUsage();
        String sizes = usage.getInit() + " " + usage.getCommitted() + " " + usage.getMax();
        return pool.getName() + ": " + pool.getType() + " " + (pool.getType() == MemoryType.HEAP ? sizes : "" + usage.getMax());
    }

    static Object attempt(int which) throws Throwable {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        switch (which) {
            case 0: for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) System.out.println(describe(pool)); return "done";
            case 1: MemoryUsage heap = memory.getHeapMemoryUsage(); System.out.println(heap.getInit() + " " + heap.getCommitted() + " " + heap.getMax() + " " + (heap.getUsed() > 0) + " " + (memory.getNonHeapMemoryUsage().getUsed() > 0)); return "done";
            case 2: memory.gc(); for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) System.out.println(collector.getName() + Arrays.toString(collector.getMemoryPoolNames()) + (collector.getCollectionCount() > 0) + (collector.getCollectionTime() >= 0)); return "done";
            case 3: return new MemoryUsage(-1, 2048, 4096, -1);
            case 4: ByteBuffer buffer = ByteBuffer.allocateDirect(1000); for (BufferPoolMXBean direct : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) if (direct.getName().equals("direct")) System.out.println(direct.getName() + " " + direct.getCount() + " " + direct.getTotalCapacity() + " " + direct.getMemoryUsed() + " " + buffer.capacity()); return "done";
            case 5: ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean(); System.out.println(classes.getLoadedClassCount() + classes.getUnloadedClassCount() == classes.getTotalLoadedClassCount()); return "done";
            case 6: RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean(); System.out.println(runtime.getInputArguments().contains("-Xmn10m") + " " + runtime.getName().matches("\\d+@.+") + " " + (runtime.getUptime() >= 0)); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 7; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
