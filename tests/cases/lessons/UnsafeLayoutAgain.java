// jdk: 8
import java.lang.reflect.*;
import sun.misc.Unsafe;

// 对象内存布局与堆外内存
public class UnsafeLayoutAgain {
    static class Order {
        byte state;
        long id;
        int count;
        String note = "初始";
    }

    public static void main(String[] args) throws Exception {
        Field f = Unsafe.class.getDeclaredField("theUnsafe");
        f.setAccessible(true);
        Unsafe u = (Unsafe) f.get(null);
        for (Field x : Order.class.getDeclaredFields()) {
            System.out.println(x.getType().getSimpleName() + " " + x.getName() + " 偏移 " + u.objectFieldOffset(x));
        }
        System.out.println("不走构造器: " + ((Order) u.allocateInstance(Order.class)).note);
        long p = u.allocateMemory(8);
        u.putLong(p, 0x0102030405060708L);
        System.out.println(u.getByte(p) == 8 ? "小端" : "大端");
        u.freeMemory(p);
    }
}
