// jdk: 7 8 11 17 21 25
// flags: -XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:+UseTLAB -XX:-ResizeTLAB -XX:TLABWasteTargetPercent=5 -XX:TLABRefillWasteFraction=4 -Xms120m -Xmx120m -Xmn40m
// A buffer is a tenth of Eden, and the thread gives it up as soon as a quarter or less is left.
public class WasteTargetSizesTlabs {
    static final int KB = 1024;

    public static void main(String[] args) throws InterruptedException {
        Runtime runtime = Runtime.getRuntime();
        long[] drops = new long[8];
        int[] sizes = {100, 1000, 2500, 1000, 2000, 900, 900, 4000};
        System.gc();
        Thread.sleep(500); // The JVM's own threads take their buffers first.
        byte[] takesABuffer = new byte[1];
        for (int i = 0; i < sizes.length; i++) {
            long before = runtime.freeMemory();
            byte[] litter = new byte[sizes[i] * KB];
            drops[i] = (before - runtime.freeMemory()) / KB;
        }
        for (int i = 0; i < drops.length; i++) System.out.println(drops[i]);
    }
}
