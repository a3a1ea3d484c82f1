package jmem;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;

/** The queries of a spec, answered by a real JVM. Its instances are the areas. */
public final class Query {
    public static final Query eden = new Query("eden");
    public static final Query survivor = new Query("survivor");
    public static final Query old = new Query("old");
    public static final Query humongous = new Query("humongous");
    public static final Query permgen = new Query("permgen");
    public static final Query collected = new Query("collected");
    public static final Query metaspace = new Query("metaspace");
    public static final Query direct = new Query("direct");
    public static final Query minor = new Query("minor");
    public static final Query full = new Query("full");

    public static final int jdk = Integer.parseInt(System.getProperty("jmem.jdk"));

    /** A stack trace is cut off here. */
    private static final int DEEPEST_TRACE = 1024;

    private static Object[] tracked = new Object[8];
    /** Only if the program has finalizers, which run after weak references are cleared. */
    private static ReferenceQueue<Object> phantoms;

    private final String name;

    private Query(String name) {
        this.name = name;
    }

    @Override
    public String toString() {
        return name;
    }

    static void start(boolean hasFinalizers) {
        Heap.beginLooking();
        Directives.readsHeap = true;
        if (hasFinalizers) phantoms = new ReferenceQueue<Object>();
        track$(0, eden);
        age(tracked$(0));
        size(Heap.describesAreas() ? area(tracked) : eden);
        tracked[0] = null;
    }

    public static void track$(int index, Object object) {
        if (index >= tracked.length) tracked = java.util.Arrays.copyOf(tracked, 2 * index);
        tracked[index] =
            phantoms == null ? new WeakReference<Object>(object) : new PhantomReference<Object>(object, phantoms);
        Heap.endLooking();
    }

    public static Object tracked$(int index) {
        Reference<?> reference = (Reference<?>) tracked[index];
        return phantoms == null ? reference.get() : Heap.phantomReferent(reference);
    }

    public static Query area(Object object) {
        Query area = object == null ? collected : Heap.areaOf(object);
        note("area").append(area.name);
        return area;
    }

    public static int age(Object object) {
        return (int) noted("age", Heap.ageOf(alive(object)));
    }

    public static long size(Object object) {
        return noted("size", Heap.sizeOf(alive(object)));
    }

    public static long retained(Object object) {
        throw unknown("only a heap dump tells what an object retains");
    }

    public static boolean interned(String string) {
        return string != null && new String(string).intern() == string;
    }

    public static long used(Query area) {
        if (area == direct) return noted("used", directMemory());
        boolean isMetadata = area == metaspace || area == permgen;
        return noted("used", isMetadata ? metadata(area).getUsed() : Heap.used(area));
    }

    public static long capacity(Query area) {
        if (area == direct) {
            return noted("capacity", (Long) Vm.field(jdk < 9 ? "sun.misc.VM" : "jdk.internal.misc.VM", "directMemory"));
        }
        if (area != metaspace && area != permgen) return noted("capacity", Heap.capacity(area));
        MemoryUsage usage = metadata(area);
        return noted("capacity", usage.getMax() < 0 ? usage.getCommitted() : usage.getMax());
    }

    public static int collections(Query kind) {
        return (int) noted("collections", Heap.collections(kind == full));
    }

    public static int depth() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        if (frames.length >= DEEPEST_TRACE) throw unknown("the stack is deeper than a stack trace goes");
        int depth = 1;
        while (depth < frames.length && !frames[depth].getMethodName().equals("start$")) depth++;
        return (int) noted("depth", depth - 1);
    }

    public static boolean loaded(String name) {
        return find(name) != null;
    }

    public static boolean initialized(String name) {
        Class<?> found = find(name);
        Object unsafe = jdk < 9 ? Vm.UNSAFE : Vm.field("sun.misc.Unsafe", "theInternalUnsafe");
        return found != null && !(Boolean) Vm.call(unsafe.getClass(), unsafe, "shouldBeInitialized", found);
    }

    public static <T> Class<T> loadCopy(Class<T> original) {
        return CopyLoader.copy(original);
    }

    private static Class<?> find(String name) {
        if (name.startsWith("java.")) throw unknown("a real JVM loads much of its library for itself");
        return (Class<?>) Vm.call(ClassLoader.class, Query.class.getClassLoader(), "findLoadedClass", name);
    }

    private static long directMemory() {
        Object total = Vm.field("java.nio.Bits", jdk < 9 ? "totalCapacity" : "TOTAL_CAPACITY");
        return total instanceof AtomicLong ? ((AtomicLong) total).get() : (Long) total;
    }

    private static MemoryUsage metadata(Query area) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().endsWith(area == permgen ? "Perm Gen" : "Metaspace")) return pool.getUsage();
        }
        return new MemoryUsage(0, 0, 0, 0);
    }

    private static Object alive(Object object) {
        if (object == null) throw unknown("a real JVM keeps nothing of a dead object");
        return object;
    }

    static UnsupportedOperationException unknown(String why) {
        Directives.NOTES.insert(0, '?');
        return new UnsupportedOperationException(why);
    }

    private static long noted(String query, long value) {
        note(query).append(value);
        return value;
    }

    private static StringBuilder note(String query) {
        StringBuilder notes = Directives.NOTES;
        if (notes.length() > 80) notes.setLength(0);
        return notes.append(notes.length() == 0 ? "" : ", ").append(query).append(" = ");
    }
}
