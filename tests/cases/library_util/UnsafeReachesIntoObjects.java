// jdk: 7 8 11 17 21 25
// Fields, statics and elements can be read and written by their offsets, even across their borders.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeReachesIntoObjects {
    static class Guard {
        static String motto = "none";
        private final int allowed;
        byte low = -1, high = 2;
        long count;
        Object key = "old";

        Guard() { allowed = 1; }
    }

    public static void main(String[] args) throws Exception {
        Field single = Unsafe.class.getDeclaredField("theUnsafe");
        single.setAccessible(true);
        Unsafe raw = (Unsafe) single.get(null);
        Guard guard = new Guard();
        raw.putInt(guard, offset(raw, "allowed"), 42);
        System.out.println(guard.allowed + " " + raw.getShort(guard, offset(raw, "low")));
        raw.putShort(guard, offset(raw, "low"), (short) 0x80fe);
        System.out.println(guard.low + " " + guard.high);
        long count = offset(raw, "count"), key = offset(raw, "key");
        System.out.println(raw.compareAndSwapLong(guard, count, 0, -5) + " " + raw.compareAndSwapLong(guard, count, 0, 6) + " " + guard.count);
        System.out.println(raw.compareAndSwapObject(guard, key, "old", "new") + " " + raw.getObjectVolatile(guard, key));
        Field motto = Guard.class.getDeclaredField("motto");
        raw.putObject(raw.staticFieldBase(motto), raw.staticFieldOffset(motto), "onwards");
        System.out.println(Guard.motto);

        int[] pair = {1, 2, 3};
        System.out.println(raw.getInt(pair, 12L) + " " + Long.toHexString(raw.getLong(pair, (long) Unsafe.ARRAY_INT_BASE_OFFSET)));
        long block = raw.allocateMemory(12);
        raw.copyMemory(pair, Unsafe.ARRAY_INT_BASE_OFFSET, null, block, 12);
        raw.putFloat(pair, 20L, 1f);
        System.out.println(raw.getInt(block + 8) + " " + pair[1]);
        Object[] holder = {guard, null};
        System.out.println((raw.getInt(holder, 16L) != 0) + " " + raw.getInt(holder, 20L));
        System.out.println(raw.getInt(guard, 8L) == raw.getInt(new Guard(), 8L));
    }

    static long offset(Unsafe raw, String name) throws Exception { return raw.objectFieldOffset(Guard.class.getDeclaredField(name)); }
}
