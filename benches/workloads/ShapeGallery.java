// jdk: 17
// Virtual dispatch: one call site cycling through four subclasses, with a super call.
public class ShapeGallery {
    abstract static class Shape {
        abstract int area(int scale);
        int cost(int scale) { return area(scale) + 3; }
    }
    static class Square extends Shape { int area(int s) { return s * s; } }
    static class Triangle extends Shape { int area(int s) { return s * (s + 1) / 2; } }
    static class Circle extends Shape { int area(int s) { return 355 * s * s / 113; } }
    static class Frame extends Square {
        int cost(int s) { return super.cost(s) + 4 * s; }
    }
    public static void main(String[] args) {
        Shape[] shapes = { new Square(), new Triangle(), new Circle(), new Frame() };
        long total = 0;
        for (int i = 0; i < 2_300_000; i++)
            for (Shape shape : shapes) total += shape.cost(i % 50);
        System.out.println("total " + total);
    }
}
