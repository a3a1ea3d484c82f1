// flags: -Xms20m -Xmx20m -Xmn10m
public class Promotion {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] a = new byte[2 * MB], b = new byte[2 * MB], c = new byte[2 * MB];
        byte[] d = new byte[4 * MB];
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        System.out.println("used " + (runtime.totalMemory() - runtime.freeMemory()) / MB + " MB");
    }
}
