// jdk: 7 8 11 17 21 25
// Every kind of assignment, on every kind of place, used as a statement and as a value.
package constructs.assignments;

import java.util.ArrayList;
import java.util.List;

public class Assignments {
    static int counter;
    static long wide = 1;
    static final int LIMIT = 4;
    static Integer sharedBox = 1;
    final int fixed = 3;
    byte small;
    char letter = 'a';
    double ratio = 1;
    String text = "t";
    Integer box = 5;
    Object anything = "o";
    int[] cells = {1, 2, 3};

    static class Holder<T> { T value; }

    Assignments next() { counter++; return this; }

    static void locals() {
        int i = 0; byte b = 120; short s = 3; char c = 'x'; long l = 5; float f = 1; double d = 2;
        i += 1; i -= 200; i += 40000; i -= -32768; i += 'a'; i *= 3; i += 1.75; i <<= 2L; i >>>= l;
        b += 10; b -= 200; b++; --b; b >>>= 1; s *= b; s ^= 0xff; c += 1; c++; c -= 2; c *= 1.0;
        l++; --l; l += i; l <<= 3; l %= 1000; l |= c; f++; f /= 3; f -= l; d--; d *= f; d %= 7;
        System.out.println(i + " " + b + " " + s + " " + c + " " + l + " " + f + " " + d);
        System.out.println(i++ + ++i - i-- * --i + (i += 2) + (b += 1) + b++ + ++c + c--);
        System.out.println(l++ + ++l + (l -= 2) + f++ + --f + d-- + ++d);
        i = i++; i += i += 3; i += i++; l = i = s = b = 7; s = b; d = f = l;
        boolean t = true; t &= i > 0; t |= false; t ^= t;
        System.out.println(i + " " + l + " " + d + " " + t + " " + ~i + " " + ~l + " " + -f + " " + +c);
    }

    void fields() {
        small += 130; small++; letter++; letter += 2; ratio *= 1.5; ratio--; wide <<= 4; wide++;
        System.out.println(small++ + " " + ++letter + " " + ratio-- + " " + (ratio += 1) + " " + wide--);
        next().small += next().small++;
        this.ratio += ratio++;
        next().counter += 2; next().counter++; next().wide = next().LIMIT + next().fixed + this.fixed + fixed;
        counter += counter++;
        text += 1; text += 'c'; next().text += null; anything += "x"; text += text += "!";
        System.out.println((text += 2.5f) + anything + small + ratio + counter + wide);
    }

    void elements() {
        long[] longs = {1, 2}; byte[] bytes = new byte[2]; String[] words = {"a", null};
        boolean[] flags = new boolean[1]; double[][] grid = new double[2][3]; int at = 0;
        cells[at++] += cells[at++]; cells[at]--; longs[0]++; longs[1] <<= 33; bytes[0] -= 129;
        words[0] += "b"; words[1] += 1L; flags[0] |= true; grid[1][2] += 0.5; ++grid[at - 1][0];
        System.out.println(cells[0]++ + " " + --longs[0] + " " + longs[1]-- + " " + (bytes[1] += 200));
        System.out.println((words[0] += words[1]) + flags[0] + grid[1][2]++ + (grid[0][0] = 4));
        at = cells[at = 0] = at + 7;
        int[][][] cube = new int[2][1][]; char[][] rows = {{'a'}, {}, null};
        System.out.println(at + " " + cube[1].length + cube[1][0] + rows[0][0] + cells.clone()[0]);
    }

    void boxes(final Integer[] fixedArray) {
        Integer i = 1; Character c = 'a'; Byte b = 1; Long l = 2L; Double d = 1.0; Boolean t = true;
        i++; ++i; i += 2; i <<= 1; c++; --b; l -= i; l--; d /= 4; ++d; t &= i > 2;
        Integer old = i++; int sum = ++i + i-- + (i *= 2);
        box++; this.box++; next().box--; ++next().box; next().box += 3; sharedBox++; sharedBox *= 5;
        Integer[] all = {1, 2}; int at = 0;
        all[0]++; all[at++] += 4; old += ++all[at] + all[0]--; fixedArray[0]++; fixedArray[at] -= 1;
        Holder<Integer> holder = new Holder<Integer>(); holder.value = 1; holder.value++; holder.value += 2;
        Holder<String> named = new Holder<String>(); named.value = "n"; named.value += "m";
        int length = (named.value = "four").length();
        List<int[]> list = new ArrayList<int[]>(); list.add(new int[1]); list.get(0)[0]++;
        System.out.println(i + " " + c + b + l + d + t + old + sum + box + sharedBox + all[0] + all[1]);
        System.out.println(holder.value + named.value + length + list.get(0)[0] + fixedArray[0] + fixedArray[1]);
    }

    static void conversions(boolean pick, int i, long l, float f, byte b, char c) {
        long a = pick ? i : b; double d = pick ? i : f; int n = (int) (pick ? l : f);
        long nested = pick ? (i > 0 ? 1 : b) : c; double constant = pick ? 1 : 2;
        Object mixed = pick ? i : "s"; Integer maybe = pick ? null : i; long unboxed = pick ? Integer.valueOf(3) : l;
        System.out.println(a + " " + d + " " + n + " " + nested + " " + constant + mixed + maybe + unboxed);
        System.out.println((byte) l + " " + (char) (b + 64) + (short) f + (int) (char) b + (float) l + (long) d + (byte) c);
        System.out.println(5 + 127 + " " + i * 128 + i * 32768 + l * 0 + l * 2 + f * 2 + f * 3 + d * 1 + d * -0.0);
        System.out.println(int.class + " " + void.class + " " + int[].class + " " + String.class);
    }

    public static void main(String[] args) {
        locals();
        Assignments it = new Assignments();
        it.fields(); it.elements(); it.boxes(new Integer[] {7, 8});
        conversions(true, 16777216, 1L << 40, 2.5f, (byte) -3, 'q');
        conversions(false, 1, 300, 1e10f, (byte) 3, 'q');
    }
}
