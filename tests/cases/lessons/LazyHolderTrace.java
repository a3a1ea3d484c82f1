// jdk: 8
public class LazyHolderTrace {
    static String log(String s) { System.out.println(s); return s; }
    enum Color { RED, GREEN; Color() { log("enum " + name()); } static { log("enum static"); } }
    static class Single { static String s = log("outer static"); String f = log("field"); { log("block"); } private Single() { log("ctor"); }
        private static class Holder { static final Single I = new Single(); } static Single get() { return Holder.I; } }
    public static void main(String[] args) { Class<?> c = Single.class; log(c.getSimpleName()); log(Single.s); log("" + (Single.get() == Single.get())); switch (Color.valueOf("RED")) { case RED: log("red"); default: log("falls"); } }
}
