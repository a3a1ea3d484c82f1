// flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
// Shows that a full Eden causes a minor collection, which promotes arrays too big for a survivor.
public class EdenFillsUp {
    static final int MB = 1024 * 1024;

    static void report(String moment) {
        Runtime runtime = Runtime.getRuntime();
        long used = runtime.totalMemory() - runtime.freeMemory();
        System.out.println(moment + ": about " + used / MB + " MB in use");
    }

    public static void main(String[] args) {
        byte[] kept = new byte[2 * MB];
        byte[] dropped = new byte[3 * MB];
        report("two arrays in Eden");

        dropped = null;
        report("one is garbage, not yet collected");

        byte[] next = new byte[4 * MB];
        report("the third array forced a collection");
        System.out.println("live arrays: " + (kept.length + next.length) / MB + " MB");
    }
}
