// jdk: 17
import java.lang.reflect.*;
import java.util.function.*;
public class HiddenOuter {
    private final int[] big = new int[1000];
    class Inner { int n() { return big.length; } }
    static class Nested { private static int count; protected long id; }
    public static void main(String[] args) {
        for (Class<?> c : new Class<?>[]{Inner.class, Nested.class})
            for (Field f : c.getDeclaredFields())
                System.out.println(c.getName() + ": " + Modifier.toString(f.getModifiers()) + " " + f.getType().getSimpleName() + " " + f.getName() + " " + f.isSynthetic());
        Supplier<Runnable> s = () -> () -> {};
        System.out.println(s.get() == s.get());
    }
}
