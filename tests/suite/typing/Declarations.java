import java.util.*;

@java.lang.annotation.Target(java.lang.annotation.ElementType.FIELD)
@interface OnFields {}

class Annotated {
    @OnFields int fits;
    @OnFields void misplaced() {} // error
    @OnFields @OnFields int twice; // error
}

class Declarations {
    int field;
    static int early = Declarations.late, late = 1;
    int first = second + 1, second; // error
    int itself = itself + 1; // error
    int field; // error
    void twice() {}
    int twice() { return 0; } // error
    void erased(List<String> a) {}
    void erased(List<Integer> a) {} // error
    void noBody(); // error
    final volatile int both = 0; // error

    class Inner { static int allowed; }
    static class Secret { private int hidden; private Secret(int x) {} private void quiet() {} }
    static class Heir extends Secret {
        Heir() { super(1); }
        int peek() { return super.hidden + ((Secret) this).hidden; }
        int inherit() { return hidden; } // error
    }

    static void statics() {
        new Declarations().new Inner();
        field = 1; // error
        twice(); // error
        Object self = this; // error
        new Inner(); // error
        Declarations.field = 1; // error
    }

    void locals(int parameter) {
        { int scoped; }
        int scoped;
        new Object() { int parameter; void f(int scoped) {} };
        class Local { Local next = new Local(); int value = parameter + field; }
        record Detached() { int get() { return parameter; } } // error
        int parameter; // error
        Runnable r = () -> { int scoped; }; // error
        var nothing = null; // error
        var lambda = () -> {}; // error
        outer: for (;;) { inner: { continue outer; } }
        block: { continue block; } // error
        for (;;) { break elsewhere; } // error
        break; // error
    }

    static class Base {
        Base(int x) {}
        final void fixed() {}
        static void shared() {}
        public void open() {}
        Number result() { return 0; }
        void safe() {}
        void generic(List<String> a) {}
    }
    static class NoSuper extends Base {} // error
    static class Derived extends Base {
        int own;
        Derived() { super(own); } // error
        Derived(int x) { if (x < 0) throw new Error(); own = x; super(x); }
        Derived(long x) {} // error
        void fixed() {} // error
        void shared() {} // error
        void open() {} // error
        String result() { return ""; } // error
        void safe() throws Exception {} // error
        void generic(List<Integer> a) {} // error
        @Override void novel() {} // error
    }
    static class Covariant extends Base {
        Covariant() { super(0); }
        @Override Integer result() { return 0; }
        @Override void generic(List a) {}
        static void shared() {}
    }

    interface Left { default void go() {} static void util() {} }
    interface Right { default void go() {} }
    static class Both implements Left, Right {} // error
    static class Chosen implements Left, Right { public void go() { Left.super.go(); Left.util(); } }
    static class Incomplete implements Comparable<String> { public int compareTo(Integer x) { return 0; } } // error
    static class Quiet { void run() {} }
    static class Loud extends Quiet implements Runnable {} // error
    static class Text extends String {} // error
    static class Confused extends Runnable {} // error
    static class Generic<T> { static T shared; } // error
    static class Failure<T> extends Exception {} // error
    sealed interface Closed permits Known {}
    record Known(int x) implements Closed {
        Known { if (x < 0) x = 0; }
        Known() {} // error
        int x() { return x; } // error
    }
    final class Stranger implements Closed {} // error
    enum Level {
        LOW { int weight() { return 1; } },
        HIGH; // error
        abstract int weight();
    }
    Object level = new Level(); // error
    Object list = new List<String>(); // error
    Object copy = new Object().clone(); // error
}

class Outsider {
    int hidden = new Declarations.Heir().hidden; // error
    Object secret = new Declarations.Secret(1); // error
}

private class Shy {} // error
