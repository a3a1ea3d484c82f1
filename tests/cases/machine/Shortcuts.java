// jdk: 8 25
// Code that the interpreter takes a short cut through, at the edges of each short cut.
import java.util.Arrays;

public class Shortcuts {
    static class Cell {
        byte small = -2;
        float real = -1.5f;
        Cell next;
        byte small() { return small; }
        float real() { return real; }
        final Cell next() { return next; }
        int sides() { return 4; }
        static Cell after(Cell cell) { return cell.next; }
    }

    static class Round extends Cell {
        byte small() { return 9; }
        int sides() { return small; }
    }

    static long constant() { return 1L << 40; }
    static int pair(int high, int low) { return high * 100 + low; }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getSimpleName() + " in " + e.getStackTrace()[0].getLineNumber());
        }
    }

    static void callsWithoutFrames() {
        Cell first = new Cell(), none = null;
        first.next = new Round();
        for (int round = 0; round < 2; round++) {
            for (Cell cell = first; cell != null; cell = cell.next()) {
                System.out.println(cell.small() + " " + cell.real() + " " + cell.sides() + " " + constant());
            }
            attempt(() -> none.small());
            attempt(() -> none.next());
            attempt(() -> Cell.after(none));
        }
        int a = 3;
        System.out.println(pair(a, a++) + " " + pair(a, a = 9) + " " + (a = pair(a, 1)));
    }

    static void rows() {
        int[][] ragged = {new int[2], new int[5000], null};
        double[][] reals = {{0.5}};
        for (int[] at : new int[][] {{0, 1}, {0, 2}, {1, 4999}, {1, -1}, {2, 0}, {3, 0}}) {
            int row = at[0], column = at[1], zero = 0;
            attempt(() -> System.out.println(ragged[row][column] + reals[zero][zero]));
        }
    }

    static void manyLargeArrays() {
        int[][] all = new int[2500][];
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < all.length; i++) {
                if (round == 0 || i % 3 == round) all[i] = new int[70 + i % 1500];
                all[i][(i * 7 + round) % all[i].length] += i;
                for (int j = 0; i % 100 == 0 && j < 40; j++) all[i / 2][j] += all[0][j] + 1;
            }
            System.gc();
        }
        int hash = 0;
        for (int[] row : all) hash = 31 * hash + Arrays.hashCode(row);
        System.out.println(hash);
    }

    static void arithmetic() {
        float[] floats = {-0f, 0f, 0.1f, Float.NaN, Float.NEGATIVE_INFINITY};
        for (float a : floats) {
            for (float b : floats) {
                int order = (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a > b ? 4 : 0) + (a != b ? 8 : 0);
                System.out.println(order + " " + (a + b) + " " + (a - b) + " " + a * b + " " + a / b);
            }
        }
        for (long n : new long[] {Long.MIN_VALUE, -7, Long.MAX_VALUE}) {
            System.out.println(n % -1 + " " + n % 5 + " " + Math.min(n, 1) + " " + Math.max((int) n, -2) + " " + n * 0.5);
            attempt(() -> System.out.println(n % 0));
        }
    }

    static int held(Object[] locks, int from) {
        if (from == locks.length) {
            int count = 0;
            for (Object lock : locks) count += Thread.holdsLock(lock) ? 1 : 0;
            return count;
        }
        synchronized (locks[from]) {
            synchronized (locks[from / 2]) {
                return held(locks, from + 1);
            }
        }
    }

    static int deep(int levels) { return levels == 0 ? 0 : deep(levels - 1) + 1; }

    public static void main(String[] args) throws InterruptedException {
        callsWithoutFrames();
        rows();
        manyLargeArrays();
        arithmetic();
        Object[] locks = new Object[20];
        for (int i = 0; i < locks.length; i++) locks[i] = new Object();
        System.out.println(held(locks, 0) + " " + held(locks, 15) + " " + held(locks, 20));
        Thread diver = new Thread(null, () -> System.out.println(deep(60000)), "diver", 64 << 20);
        diver.start();
        diver.join();
    }
}
