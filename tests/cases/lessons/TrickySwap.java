// jdk: 8
import java.awt.Point;
import java.util.*;
// Java is pass by value, dammit
public class TrickySwap {
    static void tricky(Point a, Point b) { a.x = 100; a.y = 100; Point t = a; a = b; b = t; }
    static void change(StringBuffer sb, String s, int[] arr) { sb.append(" world"); s += " world"; arr[0]++; arr = new int[]{9}; }
    public static void main(String[] args) {
        Point p = new Point(0, 0), q = new Point(0, 0);
        tricky(p, q);
        System.out.println(p + " " + q);
        StringBuffer sb = new StringBuffer("hello"); String s = "hello"; int[] arr = {1, 2};
        change(sb, s, arr);
        System.out.println(sb + "|" + s + "|" + Arrays.toString(arr));
    }
}
