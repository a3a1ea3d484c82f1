// jdk: 17
// Exceptions made, thrown through finally blocks and caught.
public class Exceptions {
    static int cleanups;

    static int parse(int depth, int value) {
        try {
            if (depth > 0) return parse(depth - 1, value) + 1;
            if (value % 3 == 0) throw new IllegalArgumentException("bad");
            return 100 / (value % 5);
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 400000; i++) {
            try {
                sum += parse(4, i);
            } catch (IllegalArgumentException e) {
                sum += e.getMessage().length();
            } catch (ArithmeticException e) {
                sum--;
            }
        }
        System.out.println(sum + " " + cleanups);
    }
}
