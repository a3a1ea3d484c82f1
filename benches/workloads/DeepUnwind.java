// jdk: 17
// Exceptions: JVM-raised faults unwind through nested resources and are wrapped with a cause.
public class DeepUnwind {
    static int closed;
    static class Guard implements AutoCloseable {
        public void close() { closed++; }
    }
    static final Object[] CELLS = { "seven", null, new int[0], "" };
    static int descend(int depth, int pick) {
        if (depth == 0) return 100 / ((String) CELLS[pick]).length();
        try (Guard guard = new Guard()) {
            return descend(depth - 1, pick) + 1;
        }
    }
    static int attempt(int i) {
        try {
            return descend(i % 9, i % 5);
        } catch (NullPointerException | ClassCastException e) {
            throw new IllegalStateException("bad cell", e);
        }
    }
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 130_000; i++) {
            try { sum += attempt(i); }
            catch (IllegalStateException e) { sum += e.getCause() instanceof ClassCastException ? 2 : 3; }
            catch (ArithmeticException e) { sum += 5; }
            catch (ArrayIndexOutOfBoundsException e) { sum += 7; }
        }
        System.out.println(sum + " " + closed);
    }
}
