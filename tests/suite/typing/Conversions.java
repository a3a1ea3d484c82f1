import java.util.*;

class Conversions {
    static final int SMALL = 100, LARGE = SMALL * 2;
    static final String NAME = "a" + SMALL + 'c' + 1.0 + true;
    interface Shape {}
    sealed interface Closed permits Only {}
    record Only() implements Closed {}

    <T, N extends Integer> void assignments(int i, long l, char c, Object o, T t, N n, Integer box, boolean flag) {
        byte b = SMALL;
        Byte boxed = 1;
        Character letter = 65;
        short s = 'a';
        float f = l;
        long fromBox = box;
        int fromVariable = n;
        Comparable<Integer> comparable = 1;
        byte chosen = flag ? 1 : 2; // error
        char mixed = flag ? c : 0;
        int maybe = flag ? null : 0;
        b += 1.5; c <<= l; box++; letter++; o += "a";
        byte tooLarge = LARGE; // error
        Long notLong = 1; // error
        float notFloat = 1.0; // error
        char notChar = b; // error
        short sum = s + s; // error
        int fromNull = null; // error
        boolean number = 0; // error
        char widened = flag ? c : i; // error
        box += 1.0; // error
        i += "a"; // error
        flag++; // error
        t = o; // error
        int[] ints = {1, 2.0}; // error
        Object[] objects = new int[0]; // error
        int[] sized = new int[l]; // error
        i + 1 = 2; // error
    }

    <T> void casts(Object o, String s, Integer box, Number n, List<String> strings, Shape shape, Closed closed, T t, int[] ints) {
        int unboxed = (int) o + (int) n;
        long widened = (long) box;
        Object boxed = (Object) 1;
        T same = (T) s;
        ArrayList<String> down = (ArrayList<String>) strings;
        List<?> any = (List<?>) o;
        List<T> vague = (List<T>) strings;
        Runnable other = (Runnable) shape;
        Runnable marked = (Runnable & java.io.Serializable) () -> {};
        Cloneable array = (Cloneable) ints;
        boolean test = strings instanceof ArrayList<String> || o instanceof List<?> || o == s || box == 1.0;
        Integer a = (Integer) s; // error
        Long b = (Long) 1; // error
        short c = (short) box; // error
        int d = (int) true; // error
        Shape e = (Shape) s; // error
        Shape f = (Shape) closed; // error
        List<Integer> g = (List<Integer>) strings; // error
        long[] h = (long[]) ints; // error
        test = o instanceof List<String>; // error
        test = o instanceof T; // error
        test = s == box; // error
        test = 1 == true; // error
        test = s < s; // error
        test = !box; // error
        T[] generic = new T[1]; // error
        T created = new T(); // error
    }

    void switches(int i, String s, Thread.State state, Object o, Character c, long l) {
        switch (s) { case NAME: case "b": }
        switch (c) { case 'a', 98 -> {} default -> {} }
        switch (state) { case NEW, Thread.State.BLOCKED -> {} case null, default -> {} }
        switch (o) { case Integer n when n > 0 -> {} case int[] a -> {} case Only() -> {} default -> {} }
        switch (i) { case 1: int shared; case 2: shared = 1; }
        switch (i) { case 1: case 1: } // error
        switch (i) { case i: } // error
        switch (i) { case "a": } // error
        switch (state) { case OLD: } // error
        switch (l) { default: } // error
        switch (o) { case 1 -> {} default -> {} } // error
        switch (s) { case Integer n -> {} default -> {} } // error
    }

    int bindings(Object o) {
        if (!(o instanceof String s) || s.isEmpty()) return 0;
        while (!(o instanceof Integer n)) o = 1;
        if (o instanceof Long big && big > n) return s.length();
        int size = o instanceof List<?> list ? list.size() : 0;
        if (o instanceof Short a || a > 0) {} // error
        if (o instanceof Byte twin || o instanceof Float twin) {} // error
        if (o instanceof Byte s) {} // error
        return big; // error
    }
}
