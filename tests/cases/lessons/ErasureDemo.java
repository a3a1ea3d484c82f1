// jdk: 8
import java.lang.reflect.*;
import java.util.*;
public class ErasureDemo {
    public static void main(String[] args) throws Exception {
        List<Integer> ints = new ArrayList<>(); List<String> strs = new ArrayList<>();
        System.out.println(ints.getClass() == strs.getClass());
        ints.add(1);
        ints.getClass().getMethod("add", Object.class).invoke(ints, "反射");
        System.out.println(ints);
        try { int x = ints.get(1); } catch (ClassCastException e) { System.out.println(e.getMessage()); }
        String[] a = (String[]) Array.newInstance(String.class, 2);
        System.out.println(a.getClass().getName());
    }
}
