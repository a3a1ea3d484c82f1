// jdk: 7 8 11 17 21 25
// flags: -XX:+UseParallelGC -XX:ParallelGCThreads=1 -Xms16m -Xmx96m -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=20
// compare: gc
// Old keeps at most a fifth free, and the young generation may grow only to its NewRatio of old.
public class FreeRatiosLimitGrowth {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[][] kept = new byte[16][];
        for (int i = 0; i < 2 * kept.length; i++) {
            kept[i / 2] = new byte[900 * KB];
        }
    }
}
