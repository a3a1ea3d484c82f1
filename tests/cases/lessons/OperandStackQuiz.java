// jdk: 8
public class OperandStackQuiz {
    static int f() { int x = 1; try { return x; } finally { x = 3; } }
    static StringBuilder g() { StringBuilder s = new StringBuilder("a"); try { return s; } finally { s.append("b"); s = null; } }
    static class Father { int x = 10; Father() { print(); x = 20; } void print() { System.out.println("Father.x=" + x); } }
    static class Son extends Father { int x = 30; Son() { print(); x = 40; } void print() { System.out.println("Son.x=" + x); } }
    public static void main(String[] args) {
        int i = 1; i = i++; int j = i++ + ++i * i--; System.out.println(i + " " + j + " " + f() + g());
        Father f = new Son(); System.out.println(f.x);
        byte b = 127; b += 1; System.out.println(b + " " + Integer.toBinaryString(Float.floatToIntBits(0.1f)) + " " + (0.1 + 0.2));
    }
}
