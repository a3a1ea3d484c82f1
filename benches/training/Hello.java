public class Hello {
    static class A { int x; }

    public static void main(String[] args) {
        A a = new A();
        System.out.println("x is " + a.x);
    }
}
