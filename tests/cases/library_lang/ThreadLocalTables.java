// jdk: 8 25
// Thread-local values: many keys, dead keys, removal and inheritance.
import java.util.*;

public class ThreadLocalTables {
    static Object attempt(int which) throws Throwable {
        switch (which) {
            case 0: List<ThreadLocal<Integer>> keys = new ArrayList<>(); for (int i = 0; i < 300; i++) { ThreadLocal<Integer> key = new ThreadLocal<>(); key.set(i); if (i % 3 > 0) keys.add(key); if (i % 50 == 0) System.gc(); if (i % 7 == 0) key.remove(); } int sum = 0; for (ThreadLocal<Integer> key : keys) sum += key.get() == null ? 0 : key.get(); System.out.println(sum); return "done";
            case 1: ThreadLocal<int[]> counter = ThreadLocal.withInitial(() -> new int[1]); counter.get()[0]++; System.out.println(counter.get()[0]); counter.remove(); System.out.println(counter.get()[0]); counter.set(null); System.out.println(counter.get()); return "done";
            case 2: InheritableThreadLocal<String> name = new InheritableThreadLocal<String>() { protected String childValue(String parent) { return parent + "'s child"; } }; name.set("main"); Thread child = new Thread(() -> System.out.println(name.get())); name.set("later"); child.start(); child.join(); System.out.println(name.get()); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 3; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
