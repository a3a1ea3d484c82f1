// jdk: 8
public class InitOrderQuiz {
    private static InitOrderQuiz instance = new InitOrderQuiz();
    public static int a; public static int b = 0;
    interface I { Thread T = new Thread() { { System.out.println("I 初始化"); } }; default void m() {} }
    static class Impl implements I { static { System.out.println("Impl 初始化"); } }
    static class Bad { static int x = 1 / a0(); static int a0() { return 0; } }
    InitOrderQuiz() { a++; b++; }
    public static void main(String[] args) {
        System.out.println(a + " " + b);
        Impl[] arr = new Impl[1]; System.out.println(arr.getClass()); arr[0] = new Impl();
        for (int i = 0; i < 2; i++) try { System.out.println(Bad.x); } catch (Throwable t) { System.out.println(t + " / " + t.getCause()); }
    }
}
