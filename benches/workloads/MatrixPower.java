// jdk: 17
// Nested arrays: repeated multiplication of square matrices of doubles.
public class MatrixPower {
    static double[][] multiply(double[][] a, double[][] b) {
        int n = a.length;
        double[][] c = new double[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
        return c;
    }
    public static void main(String[] args) {
        int n = 80;
        double[][] step = new double[n][n];
        for (int i = 0; i < n; i++) {
            step[i][(i + 1) % n] += 0.75;
            step[i][i * 7 % n] += 0.25;
        }
        double[][] power = step;
        for (int round = 0; round < 32; round++) power = multiply(power, step);
        double trace = 0;
        for (int i = 0; i < n; i++) trace += power[i][i];
        System.out.println("trace " + Math.round(trace * 1e9));
    }
}
