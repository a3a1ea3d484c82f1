// jdk: 21 25
// Each kind of invokedynamic, with the conversions that its linkage implies.
import java.util.function.*;

public class DynamicSites {
    sealed interface Shape permits Dot, Box, Side {}
    record Dot() implements Shape {}
    record Box(long width, double height, char mark, String name, Shape inner) implements Shape {}
    enum Side implements Shape { LEFT, RIGHT }
    interface Greeter { default String greet() { return "hello " + name(); } String name(); }

    static long widen(long value) { return value << 32; }

    static String describe(Object it) {
        return switch (it) {
            case null -> "nothing";
            case Side side when side == Side.LEFT -> "left";
            case Box(long width, double height, char mark, String name, Dot inner) when width > 1 -> name + mark;
            case Shape shape -> "shape";
            case int[] numbers -> "ints";
            default -> "other";
        };
    }

    public static void main(String[] args) {
        Box box = new Box(2, 0.5, 'x', null, new Dot());
        System.out.println(box + " " + box.hashCode() + " " + box.equals(new Box(2, 0.5, 'x', null, new Dot())) + box.equals(null));
        for (Object it : new Object[] {null, Side.LEFT, Side.RIGHT, box, new int[0], ""}) System.out.println(describe(it));
        Shape shape = Side.RIGHT;
        System.out.println(switch (shape) { case Side.LEFT -> 1; case Side.RIGHT -> 2; default -> 3; });
        Integer boxed = 5;
        System.out.println(switch (boxed) { case 4, 5 -> "few"; case Integer many -> "many"; });

        Function<Integer, Object> widened = DynamicSites::widen;
        IntFunction<int[]> arrays = int[]::new;
        Supplier<StringBuilder> builders = StringBuilder::new;
        BiConsumer<StringBuilder, Character> append = StringBuilder::append;
        StringBuilder builder = builders.get();
        append.accept(builder, 'q');
        long big = 1L << 40;
        double half = 0.5;
        DoubleSupplier captured = () -> big * half + builder.length();
        Greeter greeter = builder::toString;
        System.out.println(widened.apply(1) + " " + arrays.apply(3).length + " " + captured.getAsDouble() + " " + greeter.greet());
        try {
            ((Function) widened).apply("text");
        } catch (ClassCastException e) {
            System.out.println("not a number");
        }
        Character letter = '中';
        System.out.println(1.5f + "" + letter + (byte) -3 + null + Long.MIN_VALUE + true + boxed + (Float) null);
        String wide = "ab".repeat(3000) + 1 + letter + "c".repeat(5000) + "!";
        System.out.println(wide.length() + " " + wide.hashCode());
    }
}
