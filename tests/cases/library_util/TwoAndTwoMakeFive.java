// jdk: 8 11
// Boxing reads the cache that reflection can change.
import java.lang.reflect.Field;

public class TwoAndTwoMakeFive {
    public static void main(String[] args) throws Exception {
        Integer before = 4;
        Field field = Class.forName("java.lang.Integer$IntegerCache").getDeclaredField("cache");
        field.setAccessible(true);
        Integer[] cache = (Integer[]) field.get(null);
        System.out.println(cache[132] == before);
        cache[132] = cache[133];
        System.out.printf("%d%n", 2 + 2);
    }
}
