// jdk: 8
import java.lang.reflect.Field;
import java.util.*;

/** 用反射观察集合扩容 */
public class GrowthPeek {
    static int cap(Object o, String name) throws ReflectiveOperationException {
        Field f = o.getClass().getDeclaredField(name);
        f.setAccessible(true);
        Object[] a = (Object[]) f.get(o);
        return a == null ? 0 : a.length;
    }

    public static void main(String[] args) throws Exception {
        ArrayList<Integer> list = new ArrayList<>();
        Map<Integer, Integer> map = new HashMap<>();
        Deque<Integer> deque = new ArrayDeque<>();
        Queue<Integer> heap = new PriorityQueue<>();
        Vector<Integer> vector = new Vector<>(4, 6);
        for (int i = 1; i <= 50; i++) {
            list.add(i); map.put(i, i); deque.push(i); heap.offer(i); vector.add(i);
            if (i % 12 == 1) {
                System.out.printf("%d\t%d\t%d\t%d\t%d\t%d%n", i, cap(list, "elementData"),
                        cap(map, "table"), cap(deque, "elements"), cap(heap, "queue"), vector.capacity());
            }
        }
        list.trimToSize();
        System.out.println("缩容后 " + cap(list, "elementData"));
    }
}
