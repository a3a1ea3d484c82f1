// jdk: 17
// flags: -Xms64m -Xmx64m
// Nested arrays: a jagged three-dimensional table, rebuilt for several moduli.
public class PascalPyramid {
    static int at(int[][] layer, int row, int col) {
        return row < 0 || row >= layer.length || col < 0 || col > row ? 0 : layer[row][col];
    }
    public static void main(String[] args) {
        long check = 0;
        for (int modulus : new int[] { 7, 101, 997, 10_007, 30_011, 40_009, 50_021, 65_521 }) {
            int[][][] pyramid = new int[150][][];
            pyramid[0] = new int[][] { { 1 } };
            for (int n = 1; n < pyramid.length; n++) {
                int[][] above = pyramid[n - 1];
                pyramid[n] = new int[n + 1][];
                for (int r = 0; r <= n; r++) {
                    int[] row = pyramid[n][r] = new int[r + 1];
                    for (int c = 0; c <= r; c++)
                        row[c] = (at(above, r, c) + at(above, r - 1, c) + at(above, r - 1, c - 1)) % modulus;
                }
            }
            for (int[] row : pyramid[149])
                for (int value : row) check = check * 31 + value;
        }
        System.out.println("check " + check);
    }
}
