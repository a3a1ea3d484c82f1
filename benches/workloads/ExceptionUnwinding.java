// Shows checked exceptions passing through nested calls and finally blocks.
public class ExceptionUnwinding {
    static class Rejected extends Exception {
        final int code;
        Rejected(int code) { super("rejected"); this.code = code; }
    }

    static long cleanups;

    static int validate(int value, int depth) throws Rejected {
        try {
            if (depth > 0) return validate(value, depth - 1) + 1;
            if (value % 5 == 0) throw new Rejected(value % 97);
            return value % 13;
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int i = 0; i < 500_000; i++) {
            try {
                checksum += validate(i, 4);
            } catch (Rejected e) {
                checksum -= e.code;
            }
        }
        System.out.println(checksum + " " + cleanups);
    }
}
