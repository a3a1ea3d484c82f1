// jdk: 7 8 11 17 25
// Initialisers that fail, that meet their own subclass, and that two threads need at once.
public class InitialisersUnderStrain {
    static class Broken {
        static int touched;
        static void touch() { touched++; }
        static {
            Helper.poke();
            if (touched > 0) throw new IllegalStateException("on purpose");
        }
    }
    static class Helper { static void poke() { Broken.touch(); } }
    static class First extends Broken {}
    static class Second extends Broken {}

    static class Base { static String seen = "base saw " + Derived.value; }
    static class Derived extends Base { static int value = 7; }

    static class Slow {
        static int ready;
        static {
            read();
            other.start();
            try { Thread.sleep(100); } catch (InterruptedException e) { }
            ready = 42;
        }
    }
    static int read() { return Slow.ready; }
    static final Thread other = new Thread() {
        public void run() { System.out.println("other sees " + read()); }
    };

    static void attempt(int which) {
        try {
            if (which == 0) new First();
            else if (which == 1) new Second();
            else Helper.poke();
        } catch (Error e) {
            System.out.println(e + " / " + e.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        for (int which : new int[] {0, 0, 1, 1, 2}) attempt(which);
        System.out.println(Derived.value + " " + Base.seen);
        read();
        other.join();
    }
}
