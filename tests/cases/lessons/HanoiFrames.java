// jdk: 17
import java.util.*;
public class HanoiFrames {
    record Frame(int n, char from, char to, char via) {}
    static int depth, max;
    static void solve(int n, char f, char t, char v) { max = Math.max(max, ++depth); if (n > 0) { solve(n - 1, f, v, t); System.out.println("  ".repeat(depth) + f + "→" + t); solve(n - 1, v, t, f); } depth--; }
    public static void main(String[] args) {
        solve(3, 'A', 'C', 'B');
        Stack<Frame> heapStack = new Stack<>(); heapStack.push(new Frame(3, 'A', 'C', 'B'));
        System.out.println(max + " " + heapStack + heapStack.capacity()); new Throwable("here").printStackTrace(System.out);
    }
}
