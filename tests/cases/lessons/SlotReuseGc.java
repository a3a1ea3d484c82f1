// jdk: 8
public class SlotReuseGc {
    static class Big { final String n; Big(String n) { this.n = n; } protected void finalize() { System.out.println(n + " 被回收"); } }
    static void gc() { System.gc(); System.runFinalization(); }
    static void a() { { Big b = new Big("A"); } gc(); System.out.println("a 结束"); }
    static void b() { { Big b = new Big("B"); } int v = 10; gc(); System.out.println("b 结束"); }
    public static void main(String[] args) { a(); gc(); b(); }
}
