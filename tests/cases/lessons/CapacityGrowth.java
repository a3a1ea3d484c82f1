// jdk: 8
import java.lang.reflect.Field;
import java.util.*;
public class CapacityGrowth {
    static int capacity(ArrayList<?> l) throws Exception {
        Field f = ArrayList.class.getDeclaredField("elementData"); f.setAccessible(true);
        return ((Object[]) f.get(l)).length;
    }
    public static void main(String[] args) throws Exception {
        ArrayList<Integer> l = new ArrayList<>(); int last = -1;
        for (int i = 0; i < 50; i++) { int c = capacity(l); if (c != last) System.out.println("size=" + i + " 容量=" + (last = c)); l.add(i); }
        l.clear(); System.out.println(capacity(l)); l.trimToSize(); System.out.println(capacity(l));
        Map<Integer, Integer> m = new HashMap<>();
        Field t = HashMap.class.getDeclaredField("table"); t.setAccessible(true);
        for (int i = 0; i < 13; i++) m.put(i, i);
        System.out.println(((Object[]) t.get(m)).length);
    }
}
