// jdk: 17
import java.util.*;
/* CS 61B: the golden rule of equals */
public class WalrusLists {
    static class IntList implements Iterable<Integer> {
        int first; IntList rest;
        IntList(int f, IntList r) { first = f; rest = r; }
        static IntList of(int... xs) { IntList l = null; for (int i = xs.length; i-- > 0; ) l = new IntList(xs[i], l); return l; }
        public Iterator<Integer> iterator() {
            return new Iterator<>() { IntList p = IntList.this;
                public boolean hasNext() { return p != null; }
                public Integer next() { try { return p.first; } finally { p = p.rest; } } };
        }
        public String toString() { var j = new StringJoiner(" -> ", "(", ")"); forEach(i -> j.add(i.toString())); return j.toString(); }
    }
    public static void main(String[] args) {
        IntList a = IntList.of(5, 10, 15), b = a.rest; b.first *= 2; b = b.rest.rest;
        System.out.println(a + " " + b);
        try { System.out.println(a.rest.rest.rest.first); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }
}
