// jdk: 8
import java.lang.reflect.Field;
/** 面试题：交换两个 Integer */
public class SwapIntegers {
    static void swap(Integer a, Integer b) throws Exception {
        Field f = Integer.class.getDeclaredField("value");
        f.setAccessible(true);
        int t = a.intValue();
        f.setInt(a, b.intValue());
        f.setInt(b, t);
    }
    public static void main(String[] args) throws Exception {
        Integer a = 1000, b = 2000;
        swap(a, b);
        System.out.println("a=" + a + ",b=" + b);
        String s = "Hello";
        Field v = String.class.getDeclaredField("value");
        v.setAccessible(true);
        ((char[]) v.get(s))[0] = 'J';
        System.out.println("Hello");
    }
}
