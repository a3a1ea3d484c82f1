import java.util.*;
public class CaughtError {
    static class Point { int x, y; Point(int x, int y) { this.x = x; this.y = y; } }
    public static void main(String[] args) {
        Map<Integer, Point> cache = new HashMap<>();
        int i = 0;
        try {
            while (true) {
                cache.put(i, new Point(i, i));
                i++;
            }
        } catch (OutOfMemoryError e) {
            int n = cache.size();
            cache = null;
            System.out.println("out of memory after " + n);
        }
    }
}
