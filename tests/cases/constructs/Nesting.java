// jdk: 7 8 11 17 21 25
// Inner, local and anonymous classes: captures, outer instances, private access and bridges.
package constructs.nesting;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

public class Nesting extends ArrayList<String> {
    private int secret = 1;
    private static long total;
    private String text = "t";
    private Integer box = 0;
    private byte small;

    private Nesting() { }
    private Nesting(long start) throws IllegalStateException { total = start; }

    private int hidden(int n, double d) { return secret + n + (int) d; }
    private static void note(Object o) { System.out.println(o); }
    @Override public String toString() { return "outer"; }

    class Inner {
        private int depth = secret + 1;
        Inner() { note(secret); }
        Inner(int unused) { this(); }
        int poke() {
            secret++; --secret; secret += 2; secret <<= 1; total = 3; total *= secret; small -= 1.5; box++; box += 2;
            text += 1; text += "x"; modCount++;
            note(Nesting.super.toString() + Nesting.this + text + box + small + modCount + total-- + (secret = 9));
            removeRange(0, 0);
            return hidden(1, 2) + new Nesting(5).secret;
        }
        class Deeper extends Inner { int both() { return depth + secret + Inner.this.depth; } }
    }

    class Unused { }
    class Saved implements Serializable { }
    class OnlyInConstructor { int copy; OnlyInConstructor() { copy = secret; } }
    static class Outsider extends Inner { Outsider(Nesting host) { host.super(2); } }
    private static class Quiet { }

    static class Base { Base(Object o) { note(o); show(); } void show() { } }

    class Early extends Base {
        Early(final int n) { super(new Object() { public String toString() { return "early" + n + secret; } }); }
    }

    void locals(final int a, final String b) {
        final long c = a * 2L; final int constant = 4;
        class Local {
            int x = a + constant;
            Local() { note(b + secret); }
            Local(int again) { this(); x += a + again; }
            Local copy() { return new Local(1); }
            class Member { long get() { return c + x; } }
        }
        class Child extends Local { String name() { return b; } }
        class Maker { Local make() { return new Local(); } }
        note(new Local().copy().new Member().get() + new Child().name() + new Maker().make().x);
        note(new Local(3) { int y = a; { x += y; } public String toString() { return "anon" + x + c; } });
        new Base(b) { void show() { note("captured before super: " + a); } };
        new Runnable() {
            public void run() {
                final int own = a + 1;
                new Runnable() { public void run() { note(own + b + secret); } }.run();
            }
        }.run();
    }

    static Object fromStatic(final double d) {
        class Plain { private Plain() { } public String toString() { return "plain" + d; } }
        note(new Plain());
        return new Nesting(1) { public String toString() { return "sub" + d; } };
    }

    interface Source<T> { T get(); }
    interface Sink<T> { void put(T value, int times); }
    static class Words implements Source<String>, Cloneable {
        public String get() { return "word"; }
        public void put(String value, int times) { note(value + times); }
        @Override public Words clone() { return new Words(); }
    }
    static class Both extends Words implements Sink<String> { @Override public Both clone() { return this; } }
    static class Ranked<T extends Number & Comparable<T>> implements Comparator<T> {
        public int compare(T a, T b) { return a.compareTo(b) + a.intValue(); }
        <E extends Exception> List<? super T>[] none(List<? extends T> list, E... errors) throws E { return null; }
    }
    static class Shy { public String open() { return "open"; } }
    public static class Bold extends Shy { }

    public static void main(String[] args) {
        Nesting outer = new Nesting();
        Inner inner = outer.new Inner(1);
        note(inner.poke() + " " + inner.new Deeper().both() + inner.depth++);
        outer.new Unused(); outer.new Saved(); new Outsider(outer); new Quiet(); outer.new Early(7);
        note(outer.new OnlyInConstructor().copy + new Nesting().new Inner() { int poke() { return -1; } }.poke());
        outer.locals(2, "b");
        note(fromStatic(0.5));
        Source<String> source = new Both(); Sink<String> sink = new Both(); Words words = new Both();
        sink.put(source.get(), 2);
        Comparator<Integer> order = new Ranked<Integer>();
        note(order.compare(3, 4) + new Bold().open() + (words.clone() == words) + source.equals(sink));
        outer = null;
        try { outer.new Unused(); } catch (NullPointerException e) { note("no outer"); }
    }
}
