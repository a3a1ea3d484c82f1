// jdk: 8
import java.util.*;
public class DoubleBraceTrap {
    byte[] heavy = new byte[1 << 20];
    Map<String, Integer> config() { return new HashMap<String, Integer>() {{ put("一", 1); put("二", 2); }}; }
    public static void main(String[] args) throws Exception {
        Map<String, Integer> m = new DoubleBraceTrap().config();
        java.lang.reflect.Field f = m.getClass().getDeclaredField("this$0"); f.setAccessible(true);
        System.out.println(m + " " + m.getClass() + " " + ((DoubleBraceTrap) f.get(m)).heavy.length + " " + m.getClass().isAnonymousClass());
    }
}
