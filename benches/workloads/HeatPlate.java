// Spreads heat over a metal plate by repeatedly averaging neighbours in a 2D array.
public class HeatPlate {
    static final int SIZE = 120;
    static final int STEPS = 1200;

    static double[][] newPlate() {
        double[][] plate = new double[SIZE][SIZE];
        for (int col = 0; col < SIZE; col++) {
            plate[0][col] = 100.0;
        }
        return plate;
    }

    static void step(double[][] from, double[][] to) {
        for (int row = 1; row < SIZE - 1; row++) {
            for (int col = 1; col < SIZE - 1; col++) {
                to[row][col] = (from[row - 1][col] + from[row + 1][col]
                        + from[row][col - 1] + from[row][col + 1]) / 4;
            }
        }
    }

    public static void main(String[] args) {
        double[][] current = newPlate();
        double[][] next = newPlate();
        for (int i = 0; i < STEPS; i++) {
            step(current, next);
            double[][] old = current;
            current = next;
            next = old;
        }
        long milliDegrees = Math.round(current[SIZE / 4][SIZE / 2] * 1000);
        System.out.println("Probe, in thousandths of a degree: " + milliDegrees);
    }
}
