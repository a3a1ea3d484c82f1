// jdk: 21 25
// Pattern switches and record patterns, down to how often each accessor is called.
package constructs.patterns;

import java.util.function.Function;

public class Patterns {
    sealed interface Shape permits Dot, Line, Color { }
    record Dot(int x, Object tag) implements Shape { public Object tag() { calls++; return tag; } }
    record Line(Shape from, Shape to) implements Shape { public Shape from() { calls += 100; return from; } }
    enum Color implements Shape { RED, GREEN }
    record Box<T>(T content) { }
    record Broken(int value) { public int value() { throw new IllegalStateException("broken"); } }

    static int calls;
    static void note(Object o) { System.out.println(o + " " + calls); calls = 0; }

    static String types(Object o) {
        return switch (o) {
            case null -> "null";
            case String s when s.isEmpty() -> "empty";
            case String s -> s;
            case Integer i when i > 0 && o instanceof Comparable<?> c -> { int k = i; yield "positive" + k + c; }
            case int[] array -> "array" + array.length;
            case Color c when c == Color.RED -> "red";
            default -> "other";
        };
    }

    static int sealedTypes(Shape shape) { return switch (shape) { case Dot d -> 1; case Line l -> 2; case Color.RED -> 3; case Color.GREEN -> 4; }; }

    static String records(Shape shape) {
        return switch (shape) {
            case Dot(int x, String s) -> s + x;
            case Dot(int x, Object tag) -> "dot" + tag;
            case Line(Dot(var x, var tag), Dot to) when x > 0 -> "dots" + tag + to.x();
            case Line(Dot from, Color to) -> "colour";
            case Line(Line(Shape a, Shape b), Shape c) -> "chain";
            case Line(Shape from, Shape to) -> "line";
            case Color c -> c.name();
        };
    }

    static String totals(Shape shape) {
        switch (shape) {
            case Line(Shape from, Dot to): return "to dot";
            case Line(Shape from, Line to): return "to line";
            case Line(Color from, Color to): calls--; break;
            case Shape other: calls++;
        }
        return "rest";
    }

    static String generic(Box<Shape> box, Box<Box<String>> nested) {
        if (nested instanceof Box<Box<String>>(Box<String>(var text)) && !text.isEmpty()) return text;
        return switch (box) { case Box<Shape>(Dot d) -> "d"; case Box<Shape>(Line l) -> "l"; case Box<Shape>(Color c) -> "c"; };
    }

    static void constants(String s, Color color, Integer n, Character c) {
        switch (s) { case "a", "b" -> note("ab"); case null, default -> note("no"); }
        switch (color) { case null -> note("none"); case RED -> note("r"); case GREEN -> { } }
        switch (n) { case 1, 2 -> note("few"); case Integer big when big > 9 -> note("big"); case Integer rest -> note(rest); }
        switch (c) { case 'x': note("x"); case null: note("x or null"); break; default: note("letter"); }
        if (color != null) switch (color) { case RED -> note("red"); case Color other -> note(other); }
    }

    static int tests(Object o) {
        if (o instanceof Line(Dot(int x, String s), Line inner) && x > 0) return x + s.length();
        if (!(o instanceof Dot(var x, var tag))) return -1;
        Function<Object, Integer> nested = p -> p instanceof Dot(int y, Object t) ? x + y : 0;
        return nested.apply(o);
    }

    static void failing(Object o) {
        try { if (o instanceof Broken(int value)) note(value); } catch (MatchException e) { note(e.getMessage()); }
        try { note(switch (o) { case Broken(int value) -> value; default -> 0; }); } catch (MatchException e) { note(e.getCause()); }
    }

    public static void main(String[] args) {
        for (Object o : new Object[] {null, "", "s", 1, -1, new int[2], Color.RED, Color.GREEN}) note(types(o));
        Dot dot = new Dot(1, "t"), zero = new Dot(0, null);
        Shape[] shapes = {dot, zero, new Line(dot, zero), new Line(zero, dot), new Line(dot, Color.RED), new Line(new Line(dot, dot), dot),
            new Line(null, null), new Line(dot, new Line(dot, dot)), new Line(Color.RED, Color.RED), Color.GREEN};
        for (Shape shape : shapes) {
            note(sealedTypes(shape) + records(shape)); note(totals(shape)); note(tests(shape) + generic(new Box<>(shape), new Box<>(null)));
        }
        constants("a", Color.RED, 1, 'x'); constants(null, null, 10, null); constants("z", Color.GREEN, 5, 'y');
        failing(new Broken(1));
        try { generic(new Box<>(null), null); } catch (MatchException e) { note("no case"); }
        sealedTypes(null);
    }
}
