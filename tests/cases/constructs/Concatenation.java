// jdk: 7 8 11 17 21 25
// String concatenation of every type, with constants, and with more operands than one call takes.
package constructs.concatenation;

import java.util.Arrays;
import java.util.List;

public class Concatenation {
    static final String NAME = "n";
    static final char MARK = '!';

    static <T> String generic(T t, List<String> words) { return t + words.get(0) + words; }

    static String many(long a, String s) {
        return s + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
            + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
            + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
            + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
            + a + a + a + a + a + "end" + s;
    }

    public static void main(String[] args) {
        byte b = 1; short s = 2; char c = 'c'; int i = 3; long l = 4; float f = 5; double d = 6; boolean t = true;
        Object o = null; String none = null; Integer box = 7; Character letter = 'd'; StringBuilder builder = new StringBuilder("b");
        System.out.println("" + b + s + c + i + l + f + d + t + o + none + box + letter + builder + null);
        System.out.println(b + s + "x" + (i + l) + ("y" + i) + (c + "z" + (none + "w")));
        System.out.println(i + "a" + "b" + NAME + "c" + MARK + 1 + 2.0 + 1e10f + true + ("d" + "e") + "f" + 'g');
        System.out.println("a" + "b" + 1 + i + "c" /* between */ + "d" + ("e" + i));
        System.out.println(i + "\u0001 and \u0002".substring(1, 6) + "\t\"\\'");
        System.out.println(none + none + (t ? "p" : 1) + (t ? c : 0) + (t ? c : i) + (char) (c + 1));
        System.out.println(generic(1.5, Arrays.asList("w")) + many(1, "s"));
        String grown = "g"; grown += i + 1; grown += "h" + i + "i" + "j"; grown += c; grown += builder; o += grown;
        System.out.println(o + " " + (grown + "" == grown) + (NAME + MARK == "n!"));
    }
}
