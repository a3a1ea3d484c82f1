// jdk: 7 8 11 17 21 25
// Conditions, loops and labels, with the constants and empty bodies that change javac's jumps.
package constructs.conditions;

import java.util.Arrays;
import java.util.List;

public class Conditions {
    static final boolean DEBUG = false, ON = true;
    static StringBuilder log = new StringBuilder();

    static boolean say(char c, boolean result) { log.append(c); return result; }

    static void flush() { System.out.println(log); log.setLength(0); }

    static void logic(boolean a, boolean b, int n, Object o) {
        if (say('a', a) && say('b', b) || !say('c', n > 0)) log.append(1);
        if (!(a || b) && (n == 0 || 0 == n) || o != null && null != o) log.append(2); else log.append(3);
        if (a ? b : n < 3) log.append(4);
        if (!(a ? ON : DEBUG)) log.append(5);
        if (ON ? a : b) { } else { log.append(6); }
        if (DEBUG) { int unused = 1; log.append(unused); }
        if (DEBUG && a) log.append(7); else if (a && DEBUG) log.append(8); else if (a || ON) log.append(9);
        if (a == false | b != true & a == b) log.append('!');
        if (a) { } if (b) ; else ;
        boolean x = ON && a, y = DEBUG || b, z = a && ON, w = !a, v = !!b, u = n > 1 == a, t = a ^ b ? !a : n != 2;
        log.append(x).append(y).append(z).append(w).append(v).append(u).append(t).append(o instanceof String);
        log.append(n < 0 ? "neg" : n == 0 ? "zero" : n <= 9 ? "digit" : "big").append(ON ? n : -n);
        flush();
    }

    static void compare(long l, float f, double d, char c) {
        log.append(l < 1).append(l >= 0).append(l != 5L).append(c == 0).append(c > 'a');
        log.append(f < 1).append(f <= 1).append(f > 1).append(f >= 1).append(f == f).append(!(f < 0));
        if (!(d > 0)) log.append('n'); if (d != d || d <= l) log.append('m');
        flush();
    }

    static int loops(int n) {
        int sum = 0;
        for (int i = 0, j = n; i < j; i++, j--) { if (i == 1) continue; int k = i * j; sum += k; }
        for (;;) { if (++sum % 5 == 0) break; }
        while (true) { int k = sum++; if (k % 2 == 0) { continue; } else { break; } }
        do { sum++; if (sum % 3 == 0) continue; sum++; } while (sum < 20 && n > 0 || sum < 10);
        do { sum++; } while (false);
        do { if (n > 2) break; sum--; } while (DEBUG);
        for (int i = 0; i < 3; i++) ;
        while (n-- > 5) { }
        for (int i = 0; i < 3; i++) { break; }
        outer:
        for (int i = 0; i < 4; i++) {
            inner:
            while (ON) {
                for (int j = 0; ; j++) {
                    if (j > i) continue outer;
                    if (j == 2) break inner;
                    if (i == 3) break outer;
                    sum += j;
                }
            }
            sum *= 2;
        }
        block: { if (sum > 100) break block; long extra = 7; sum += extra; }
        while (sum > 50) if (sum % 2 == 0) sum /= 2; else if (sum % 3 == 0) sum /= 3; else sum--;
        while (true) { if (sum++ > 60) return sum; }
    }

    static <T extends Iterable<? extends Number>> void each(T numbers, int[][] rows, List<Character> letters) {
        for (Number n : numbers) log.append(n);
        for (Object o : numbers) { if (o == null) continue; log.append('.'); }
        for (int[] row : rows) for (long cell : row) { if (cell > 2) break; log.append(cell); }
        for (Integer boxed : rows[0]) log.append(boxed);
        for (int code : letters) { final int next = code + 1; log.append(next); }
        for (String unused : new String[0]) { }
        flush();
    }

    static void slots(boolean a) {
        final int constant = 1; final String name = "n"; final long late; int unset;
        { long first = 1, second = 2; log.append(first + second); }
        if (a) late = 1; else late = 2;
        { double reused = 3; unset = (int) reused; }
        log.append(constant).append(name).append(late).append(unset);
        flush();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4; i++) logic(i % 2 == 0, i > 1, i * 5 - 5, i == 2 ? null : "o");
        compare(0, Float.NaN, Double.NaN, 'b'); compare(5, 1, -1, '\0');
        System.out.println(loops(0) + " " + loops(9));
        each(Arrays.asList(1, 2), new int[][] {{1, 2, 3}, {}}, Arrays.asList('a'));
        slots(true);
    }
}
