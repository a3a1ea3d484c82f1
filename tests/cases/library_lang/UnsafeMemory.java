// jdk: 8 17 25
// flags: -XX:MaxDirectMemorySize=1m
// Native memory outside the direct limit, and field offsets, through Unsafe.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeMemory {
    static class Sample {
        boolean flag;
        Object next;
        long count = 7;
    }

    static Object attempt(int which) throws Throwable {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        switch (which) {
            case 0: return Unsafe.getUnsafe();
            case 1: long address = unsafe.allocateMemory(4 << 20); unsafe.setMemory(address, 16, (byte) 1); unsafe.putInt(address + 2, -2); System.out.println(Long.toHexString(unsafe.getLong(address)) + " " + unsafe.getByte(address + 2)); unsafe.freeMemory(address); return "done";
            case 2: return unsafe.allocateMemory(-1);
            case 3: for (Field field : Sample.class.getDeclaredFields()) System.out.println(field.getName() + " at " + unsafe.objectFieldOffset(field)); return "done";
            case 4: return unsafe.arrayBaseOffset(long[].class) + " " + unsafe.arrayIndexScale(Object[].class) + " " + unsafe.addressSize();
            case 5: return ((Sample) unsafe.allocateInstance(Sample.class)).count;
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 6; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
