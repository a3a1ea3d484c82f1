// jdk: 17
// Arrays of arrays, multiplied.
public class Matrices {
    public static void main(String[] args) {
        int n = 160;
        double[][] a = new double[n][n], b = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                a[i][j] = (i + j) % 7;
                b[i][j] = (i * j) % 3 == 0 ? 0.01 : 0;
            }
        }
        for (int round = 0; round < 6; round++) {
            double[][] product = new double[n][n];
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    for (int k = 0; k < n; k++) product[i][j] += a[i][k] * b[k][j];
                }
            }
            a = product;
        }
        System.out.println(Math.round(a[3][3] * 1000));
    }
}
