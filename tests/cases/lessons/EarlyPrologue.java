// jdk: 25
public class EarlyPrologue {
    interface Tagged {
        String TAG = log("Tagged init");
        default String tag() { return TAG; }
    }

    static String log(String s) {
        System.out.println(s);
        return s;
    }

    static abstract class Base {
        static { log("Base init"); }
        Base() { describe(); }
        abstract void describe();
    }

    static class Child extends Base implements Tagged {
        final int early;
        int late = 7;

        Child(int v) {
            log("prologue");
            this.early = v;
            super();
            describe();
        }

        void describe() { log("early=" + early + " late=" + late); }
    }

    static void main() {
        new Child(42);
    }
}
