// jdk: 7 8 11 17 21 25
// Switches on ints, strings and enums; enums with bodies; assertions.
package constructs.classic;

public class ClassicSwitches {
    static StringBuilder log = new StringBuilder();

    interface Named { String label(); }

    enum Size implements Named {
        SMALL(1) { public String label() { return "s" + weight; } }, MEDIUM, LARGE(3, "x", "y") { int twice() { return super.twice() + 1; } };
        static final Size USUAL = MEDIUM;
        final int weight;
        Size() { this(2); }
        Size(int weight, String... notes) { this.weight = weight + notes.length; }
        public String label() { return name(); }
        int twice() { switch (this) { case LARGE: return 60; default: return weight * 2; } }
    }

    enum Nothing { }

    enum Side { LEFT, RIGHT }

    static void ints(int n) {
        switch (n) { case 0: log.append('a'); case 1: log.append('b'); break; case 3: return; default: log.append('c'); case 2: log.append('d'); }
        switch (n) { case -100: case 1000000: log.append('e'); break; case 1: break; }
        switch (n) { case Integer.MIN_VALUE: case Integer.MAX_VALUE: case 0: log.append('f'); }
        switch (n) { }
        switch (n) { default: }
        switch (n) { case 1: int shared = 5; log.append(shared); break; case 2: shared = 6; log.append(shared); long own = 1; log.append(own); }
        switch ((char) (n + 'a')) { case 'a': case 'c': case 'e': { int local = n; log.append(local); break; } default: break; }
        switch (Byte.valueOf((byte) n)) { case 1: log.append('g'); }
        for (int i = 0; i < 3; i++) { switch (i + n) { case 1: continue; case 2: break; case 4: switch (i) { case 0: continue; } } log.append(i); }
    }

    static int strings(String s) {
        switch (s) { }
        switch (s) { default: log.append('?'); }
        switch (s + "") { case "Aa": case "BB": log.append("same hash"); break; default: log.append("other"); case "": return 0; case "C#": return 1; }
        return 2;
    }

    static void enums(Size size, Side side, Thread.State state) {
        switch (size) { case LARGE: log.append('L'); case SMALL: log.append('S'); break; default: log.append('M'); }
        switch (side) { case RIGHT: switch (size) { case MEDIUM: log.append('m'); } }
        switch (state) { case NEW: log.append('N'); break; case RUNNABLE: log.append('R'); }
    }

    static class Checked {
        static int made = 1;
        void check(int n, String why) { assert n > 0; assert n > 1 && why != null : why; assert n > 2 : n; assert true; assert false : 'c'; }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 5; n++) { ints(n); log.append(' '); }
        for (String s : new String[] {"Aa", "BB", "C#", "", "x"}) log.append(strings(s));
        for (Size size : Size.values()) { enums(size, Side.valueOf("RIGHT"), Thread.State.NEW); log.append(size.label()).append(size.twice()); }
        new Checked().check(0, null);
        System.out.println(log + " " + Nothing.values().length + Size.USUAL + Size.SMALL.getClass().getName());
        strings(null);
    }
}
