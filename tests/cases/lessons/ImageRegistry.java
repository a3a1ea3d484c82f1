// jdk: 8
import java.util.*;
public class ImageRegistry {
    static class Name { final String s; Name(String s) { this.s = s; } public String toString() { return s; } }
    public static void main(String[] args) throws Exception {
        Map<Name, Object> map = Collections.synchronizedMap(new WeakHashMap<Name, Object>());
        Name kept = new Name("kept"), self = new Name("self");
        map.put(kept, 1); map.put(new Name("lost"), 2); map.put(self, new Object[]{self}); self = null;
        System.gc(); Thread.sleep(200);
        SortedSet<String> names = new TreeSet<>();
        for (Name n : map.keySet()) names.add(n.s);
        System.out.println(Collections.unmodifiableSortedSet(names) + " " + kept);
    }
}
