// Counts the inversions in an int array while merge-sorting it.
import java.util.Arrays;

public class InversionCount {
    static final int LENGTH = 1000000;

    static long sort(int[] values) {
        if (values.length < 2) {
            return 0;
        }
        int[] left = Arrays.copyOfRange(values, 0, values.length / 2);
        int[] right = Arrays.copyOfRange(values, values.length / 2, values.length);
        long inversions = sort(left) + sort(right);
        int i = 0;
        int j = 0;
        for (int k = 0; k < values.length; k++) {
            if (j == right.length || (i < left.length && left[i] <= right[j])) {
                values[k] = left[i++];
            } else {
                values[k] = right[j++];
                inversions += left.length - i;
            }
        }
        return inversions;
    }

    public static void main(String[] args) {
        int[] values = new int[LENGTH];
        long seed = 1;
        for (int i = 0; i < LENGTH; i++) {
            seed = seed * 48271 % 2147483647;
            values[i] = (int) (seed % 1000000);
        }
        long inversions = sort(values);
        System.out.println(inversions + " inversions, median " + values[LENGTH / 2]);
    }
}
