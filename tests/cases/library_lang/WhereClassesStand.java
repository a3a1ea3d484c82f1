// jdk: 21 25
import java.lang.reflect.*;
import java.util.*;

public class WhereClassesStand {
    public static class Open {}

    Object inField = new Object() {};
    Object inConstructor;
    private int hidden;

    WhereClassesStand(int unused) { inConstructor = new Object() {}; }

    static Class<?> local(int overload) { return null; }

    static Class<?> local(String overload) {
        class Local {}
        return Local.class;
    }

    public static void main(String[] args) throws Exception {
        WhereClassesStand it = new WhereClassesStand(1);
        for (Class<?> type : new Class<?>[] {it.inField.getClass(), it.inConstructor.getClass(), local(""), Open.class, int[].class}) {
            System.out.println(type.getEnclosingMethod() + " " + type.getEnclosingConstructor() + " " + type.descriptorString() + " "
                    + type.getModule().getName() + " " + type.isNestmateOf(Open.class));
        }
        System.out.println(Arrays.toString(WhereClassesStand.class.getClasses()) + WhereClassesStand.class.getDeclaredField("hidden").canAccess(it));
        System.out.println(Modifier.toString(Modifier.methodModifiers()) + " " + Array.getFloat(new char[] {'a'}, 0));
        ClassValue<String> names = new ClassValue<String>() {
            protected String computeValue(Class<?> type) { return new String(type.getSimpleName()); }
        };
        System.out.println(names.get(List.class) == names.get(List.class));
        for (char c : "aZ5 \u2028$_-(\u00ab+\u01c6\ud800\n\uffff".toCharArray()) System.out.print(Character.getType(c) + "/" + (int) Character.toTitleCase(c) + " ");
        System.out.println(Math.ceilMod(7, 3) + " " + "banana".indexOf("an", 2, 5) + " " + Integer.parseInt("x12y", 1, 3, 10));
        for (int c : "#\u2167\u217e\u00bd\u00b2\u00b5\u4e2d\ud83d\ude00".codePoints().toArray()) {
            System.out.println(Character.getNumericValue(c) + " " + Character.isEmoji(c) + " " + Character.isEmojiPresentation(c) + " " + Character.isIdeographic(c));
        }
        try {
            Math.absExact(Integer.MIN_VALUE);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
