// jdk: 17
// One call site that sees four classes, through an interface and through a superclass.
public class Dispatch {
    interface Shape { double area(); }

    abstract static class Sided implements Shape {
        final double side;
        Sided(double side) { this.side = side; }
        abstract int corners();
    }

    static class Square extends Sided {
        Square(double side) { super(side); }
        public double area() { return side * side; }
        int corners() { return 4; }
    }

    static class Triangle extends Sided {
        Triangle(double side) { super(side); }
        public double area() { return side * side * 0.433; }
        int corners() { return 3; }
    }

    static class Hexagon extends Sided {
        Hexagon(double side) { super(side); }
        public double area() { return side * side * 2.598; }
        int corners() { return 6; }
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[64];
        for (int i = 0; i < shapes.length; i++) {
            double side = i;
            shapes[i] = i % 4 == 0 ? new Square(i) : i % 4 == 1 ? new Triangle(i) : i % 4 == 2 ? new Hexagon(i) : () -> side * 3.14;
        }
        double area = 0;
        long corners = 0;
        for (int round = 0; round < 100000; round++) {
            for (Shape shape : shapes) {
                area += shape.area();
                if (shape instanceof Sided) corners += ((Sided) shape).corners();
            }
        }
        System.out.println((long) area + " " + corners);
    }
}
