// jdk: 25
import java.util.*;
public class PersistentList {
    sealed interface L<T> { record Nil<T>() implements L<T> {} record Cons<T>(T head, L<T> tail) implements L<T> {}
        default L<T> prepend(T t) { return new Cons<>(t, this); }
        default int size() { return switch (this) { case Nil<T> _ -> 0; case Cons<T>(_, var rest) -> 1 + rest.size(); }; } }
    public static void main(String[] args) {
        L<String> base = new L.Nil<String>().prepend("c"), x = base.prepend("a"), y = base.prepend("b");
        if (x instanceof L.Cons(var h, var t) && y instanceof L.Cons<String> c) System.out.println(h + " shares its tail: " + (t == c.tail()));
        System.out.println(y + " " + y.size());
    }
}
