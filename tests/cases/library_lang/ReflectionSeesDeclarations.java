// jdk: 8 17 25
// Annotations, generic types and the members of library classes, through reflection.
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class ReflectionSeesDeclarations {
    enum Level { LOW, HIGH }

    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Table { String value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
    @interface Column {
        int width() default 2 * 4;
        Level level() default Level.LOW;
        Class<? extends Exception>[] throwing() default {};
        Table of() default @Table("none");
    }

    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Tags.class) @interface Tag { String value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Tags { Tag[] value(); }
    @interface Forgotten { }

    @Table("base") @Forgotten
    static class Base<K extends Comparable<K>, V> {
        @Column(width = 3, level = Level.HIGH, throwing = IllegalStateException.class) Map<K, List<? super V>[]> index;

        @Tag("a") @Tag("b") @Deprecated
        <T extends Number> Set<T> find(@Column List<? extends K> keys, int most) { return null; }
    }

    static class Names extends Base<String, int[]> implements Comparable<Names> {
        public int compareTo(Names other) { return 0; }
    }

    static abstract class Token<T> { }

    static void list(Class<?> type, String start) {
        Set<String> found = new TreeSet<>();
        for (Method method : type.getMethods()) if (method.getName().startsWith(start)) found.add(method.toString());
        System.out.println(type.getDeclaredMethods().length + " " + type.getConstructors().length + " " + found);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(Names.class.getAnnotations()) + Names.class.getDeclaredAnnotations().length);
        System.out.println(Base.class.isAnnotationPresent(Forgotten.class));
        Field index = Base.class.getDeclaredField("index");
        Column column = index.getAnnotation(Column.class);
        System.out.println(column.width() + " " + column.level() + Arrays.toString(column.throwing()) + column.of() + column.annotationType());
        System.out.println(column.equals(index.getAnnotation(Column.class)) + " " + column.of().hashCode());
        System.out.println(Arrays.toString(Column.class.getAnnotation(Target.class).value()) + Column.class.getMethod("width").getDefaultValue());
        Method find = Base.class.getDeclaredMethod("find", List.class, int.class);
        System.out.println(Arrays.toString(find.getAnnotationsByType(Tag.class)) + find.isAnnotationPresent(Tag.class) + find.isAnnotationPresent(Deprecated.class));
        System.out.println(find.getParameterAnnotations()[0].length + " " + find.getParameters()[1]);
        System.out.println(index.getGenericType() + "\n" + find.toGenericString() + "\n" + Base.class.toGenericString());
        System.out.println(Names.class.getGenericSuperclass() + Arrays.toString(Names.class.getGenericInterfaces()));
        System.out.println(Arrays.toString(Base.class.getTypeParameters()[0].getBounds()));
        Type token = ((ParameterizedType) new Token<List<String>>() { }.getClass().getGenericSuperclass()).getActualTypeArguments()[0];
        System.out.println(token.getTypeName() + " " + ((ParameterizedType) token).getRawType());
        System.out.println(Arrays.toString(new HashMap<String, Long>().getClass().getTypeParameters()) + ArrayList.class.getGenericSuperclass());

        list(Object.class, "");
        list(String.class, "to");
        list(ArrayList.class, "add");
        list(Comparator.class, "rev");
        System.out.println(String.class.getMethod("substring", int.class).invoke("memory", 3));
        System.out.println(TreeMap.class.getMethod("size").invoke(TreeMap.class.newInstance()));
        for (Field field : Scanner.class.getDeclaredFields()) if (!Modifier.isStatic(field.getModifiers())) System.out.print(field.getName() + " ");
        for (Class<?> type = java.util.concurrent.LinkedBlockingQueue.class; type != null; type = type.getSuperclass()) {
            System.out.println(type.getName() + Arrays.toString(type.getInterfaces()));
        }
        System.out.println(Collections.unmodifiableList(new ArrayList<>()).getClass().getName());
    }
}
