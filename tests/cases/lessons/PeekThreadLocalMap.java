// jdk: 8
import java.lang.reflect.*;
import java.util.*;
/** 窥探 ThreadLocalMap：key 被回收，value 还在 */
public class PeekThreadLocalMap {
    public static void main(String[] args) throws Exception {
        new ThreadLocal<String>().set("泄漏的值"); System.gc();
        Field f = Thread.class.getDeclaredField("threadLocals"); f.setAccessible(true);
        Object map = f.get(Thread.currentThread());
        Field t = map.getClass().getDeclaredField("table"); t.setAccessible(true);
        for (Object e : (Object[]) t.get(map)) if (e != null) {
            Field v = e.getClass().getDeclaredField("value"), k = e.getClass().getSuperclass().getSuperclass().getDeclaredField("referent");
            v.setAccessible(true); k.setAccessible(true);
            if (v.get(e) instanceof String) System.out.println("key=" + k.get(e) + " value=" + v.get(e));
        }
    }
}
