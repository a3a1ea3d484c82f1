// jdk: 17
import java.lang.reflect.*;
import java.util.*;
public class ShallowSizeOf {
    static class Order { long id; int qty; boolean paid; String note; static int count; }
    static class Rush extends Order { char grade; double fee; }
    static final Map<Class<?>, Integer> WIDTH = Map.of(long.class, 8, double.class, 8, char.class, 2, short.class, 2, byte.class, 1, boolean.class, 1);
    static int size(Class<?> c) { int n = 12; for (; c != null; c = c.getSuperclass()) for (Field f : c.getDeclaredFields()) if (!Modifier.isStatic(f.getModifiers())) n += WIDTH.getOrDefault(f.getType(), 4); return n + 7 & -8; }
    public static void main(String[] args) { for (var c : List.of(Object.class, Integer.class, Order.class, Rush.class, String.class)) System.out.format("%-10s %3d B%n", c.getSimpleName(), size(c)); }
}
