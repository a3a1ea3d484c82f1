// Integrates a formula held as a tree of objects, evaluated through virtual calls.
public class FormulaArea {
    static final int SLICES = 2000000;

    interface Formula {
        double at(double x);
    }

    record Constant(double value) implements Formula {
        @Override
        public double at(double x) {
            return value;
        }
    }

    record Variable() implements Formula {
        @Override
        public double at(double x) {
            return x;
        }
    }

    record Sum(Formula left, Formula right) implements Formula {
        @Override
        public double at(double x) {
            return left.at(x) + right.at(x);
        }
    }

    record Product(Formula left, Formula right) implements Formula {
        @Override
        public double at(double x) {
            return left.at(x) * right.at(x);
        }
    }

    public static void main(String[] args) {
        Formula x = new Variable();
        Formula formula = new Constant(1);
        for (int coefficient = 2; coefficient <= 5; coefficient++) {
            formula = new Sum(new Product(formula, x), new Constant(coefficient));
        }
        double width = 2.0 / SLICES;
        double area = 0;
        for (int i = 0; i < SLICES; i++) {
            area += formula.at((i + 0.5) * width) * width;
        }
        System.out.println("Area, in thousandths: " + Math.round(area * 1000));
    }
}
