// jdk: 8
import sun.misc.Unsafe;
import java.lang.reflect.Field;
public class UnsafeLayout {
    static class A { byte b; int i = 5; long l; Object o; A() { System.out.println("构造"); } }
    public static void main(String[] args) throws Exception {
        Field f = Unsafe.class.getDeclaredField("theUnsafe");
        f.setAccessible(true);
        Unsafe u = (Unsafe) f.get(null);
        for (Field x : A.class.getDeclaredFields()) System.out.println(x.getName() + " 偏移 " + u.objectFieldOffset(x));
        System.out.println(((A) u.allocateInstance(A.class)).i);
        long p = u.allocateMemory(8);
        u.putLong(p, 42L);
        System.out.println(u.getLong(p) + " " + u.arrayBaseOffset(int[].class));
        u.freeMemory(p);
    }
}
