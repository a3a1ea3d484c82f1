// jdk: 8
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

/** 字符串真的不可变吗？ */
public class StringValueHack {
    public static void main(String[] args) throws Exception {
        String a = "Hello 世界";
        String b = new String(a);
        String c = new String(a.toCharArray());
        Field f = String.class.getDeclaredField("value");
        f.setAccessible(true);
        System.out.println("字段: " + f);
        System.out.println("a、b 共用数组: " + (f.get(a) == f.get(b)));
        System.out.println("a、c 共用数组: " + (f.get(a) == f.get(c)));
        char[] value = (char[]) f.get(a);
        value[5] = '_';
        System.out.println(a);
        System.out.println(b);
        System.out.println(c);
        System.out.println("Hello 世界");
        System.out.println("UTF-8: " + c.getBytes(StandardCharsets.UTF_8).length);
        System.out.println("GBK: " + c.getBytes("GBK").length);
    }
}
