// jdk: 8 25
// Expressions whose operands must be read before a later part overwrites them.
public class OperandShuffles {
    static long total;
    static double ratio;
    int count;
    long sum;
    byte small;

    static int twice(int n) { return 2 * n; }

    static long mix(int a, long b, double c, char d, float e) { return a + b + (long) c + d + (long) e; }

    public static void main(String[] args) {
        int i = 3, j = 4;
        System.out.println(i + (i = 10) + i++ + i + --i * i);
        System.out.println((i = j) + (j = i + 1) + twice(i++) + twice(i) + (i > j ? i-- : j--) + j);
        int[] numbers = {5, 6, 7, 8};
        i = 0;
        numbers[i++] = numbers[i++] + numbers[i] + i;
        numbers[i] = i = 1;
        System.out.println(numbers[0] + " " + numbers[2] + " " + numbers[i]++ + " " + (numbers[i] += numbers[i]--));
        long[] longs = {1L << 40, -3};
        long k = longs[0]++ + (longs[1] *= 7) + (longs[i] = 9) + longs[1];
        System.out.println(k + " " + (k += k++ + k) + " " + (total = k = 5) + total++ + (ratio += total) + ratio--);
        OperandShuffles it = new OperandShuffles(), other = it;
        System.out.println(it.count++ + (it.count += 5) + " " + (it.sum += it.sum++ + 4) + it.sum-- + (it.small += 200));
        it.count = (it = new OperandShuffles()).count + 1;
        System.out.println(it.count + " " + other.count);
        System.out.println(mix(i, i++, i, (char) (i = 66), i) + mix(1, 2, 3, '4', 5));

        for (int n : new int[] {0, 1, -1, 7, -7, 1000000007, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            System.out.println(n / 7 + " " + n % 7 + " " + n / 8 + " " + n % 8 + " " + n / -1 + " " + n % 1 + " " + -n
                    + " " + (n << 33) + " " + (n >> 35) + " " + (n >>> 28) + " " + (n >>> n) + " " + (n - Integer.MIN_VALUE)
                    + " " + (byte) n + " " + (int) (char) n + " " + (short) n + " " + (5 - n) + " " + (0xf0 & n)
                    + " " + (n <= Integer.MAX_VALUE) + (n > Integer.MAX_VALUE - 1) + (3 < n));
            long w = n * 3000000000L;
            System.out.println(w / 7 + " " + w % 7 + " " + (w << 65) + " " + (w >>> 7) + " " + (w >> n) + " " + (w << n)
                    + " " + (w >>> n) + " " + (int) w + " " + (w < 5) + (w >= 1L << 40) + (w == 0) + " " + (~w ^ n | 5));
        }
        for (double d : new double[] {Double.NaN, -0.0, 2.5, 1e30, -1e30}) {
            float f = (float) d;
            System.out.println("" + (d < 1) + (d <= 1) + (d > 1) + (d >= 1) + (d == d) + (d != 0) + !(d < 1) + (f < 1) + (f >= 1)
                    + " " + (int) d + " " + (long) f + " " + -d + " " + d % 2 + " " + f * 2 + " " + 1 / d);
            int rounds = 0;
            for (double x = 0; !(x >= d) && rounds < 5; x += 1) rounds++;
            System.out.println(rounds);
        }

        int[] shrinking = new int[5];
        try {
            for (i = 0; i < shrinking.length; i++) if (i == 2) shrinking = null;
        } catch (NullPointerException e) {
            System.out.println("null at " + i);
        }
        j = 0;
        for (i = Integer.MAX_VALUE - 2; i <= Integer.MAX_VALUE && j < 5; i++) j++;
        for (int a = 0, bound = 10; a < bound; a += 3) bound--;
        System.out.println(i + " " + j);
        for (int key : new int[] {Integer.MIN_VALUE, -1, 0, 1, 2, 3, 100, Integer.MAX_VALUE}) {
            switch (key) { case 0: j += 1; case 1: j += 2; break; case 3: j += 4; break; default: j *= 2; }
            switch (key) { case Integer.MIN_VALUE: j += 8; break; case 100: j += 16; case Integer.MAX_VALUE: j++; }
        }
        System.out.println(j);
    }
}
