// Shows edit distance by dynamic programming over a two-dimensional table.
import java.util.Random;

public class EditDistance {
    static char[] dna(Random random, int length) {
        char[] bases = new char[length];
        for (int i = 0; i < length; i++) bases[i] = "ACGT".charAt(random.nextInt(4));
        return bases;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        char[] a = dna(random, 1200), b = dna(random, 1200);
        int[][] d = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) d[i][0] = i;
        for (int j = 0; j <= b.length; j++) d[0][j] = j;
        for (int i = 1; i <= a.length; i++) {
            for (int j = 1; j <= b.length; j++) {
                int replace = d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                d[i][j] = Math.min(replace, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
            }
        }
        System.out.println(d[a.length][b.length]);
    }
}
