import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.util.*;

/** What a real JVM, from 7 on, declares and allocates. Reflection's filters are bypassed. */
public class Jdk {
    static final Object INTERNAL;
    static final com.sun.management.ThreadMXBean THREADS = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static final sun.misc.Unsafe RAW;

    static {
        try {
            Field single = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            single.setAccessible(true);
            RAW = (sun.misc.Unsafe) single.get(null);
            Class<?> internal = find("jdk/internal/misc/Unsafe");
            INTERNAL = internal == null ? RAW : internal.getMethod("getUnsafe").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Describes the classes that are named, if they exist, and all their supertypes. */
    public static void main(String[] names) throws Exception {
        Set<Class<?>> done = new HashSet<>();
        for (String name : names) describe(find(name), done);
    }

    static Class<?> find(String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, null);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    static void describe(Class<?> type, Set<Class<?>> done) throws Exception {
        if (type == null || !done.add(type)) return;
        describe(type.getSuperclass(), done);
        for (Class<?> implemented : type.getInterfaces()) describe(implemented, done);
        StringBuilder text = new StringBuilder(name(type));
        text.append("\n\tsize ").append(Modifier.isAbstract(type.getModifiers()) && type != ClassLoader.class || type == Class.class ? 0 : instanceSize(type));
        text.append("\n\tlayout");
        // Up to 8, the JVM itself hides this one.
        if (type == Throwable.class && INTERNAL == RAW) text.append(" backtrace:L");
        for (Field field : allFields(type)) {
            if (!Modifier.isStatic(field.getModifiers())) text.append(' ').append(field.getName()).append(':').append(descriptor(field.getType()).replace('[', 'L').charAt(0));
        }
        text.append(injected(type));
        text.append(String.format("\n\tclass %x %s %s %s %s", type.getModifiers(), type.getSuperclass() == null ? "-" : name(type.getSuperclass()),
            names(type.getInterfaces()), names(type.getDeclaredClasses()), signature(type)));
        text.append("\n\tfields");
        for (Field field : type.getDeclaredFields()) {
            text.append(String.format(" %x,%s,%s", field.getModifiers(), field.getName(), descriptor(field.getType())));
            java.io.ObjectStreamClass form = field.getName().equals("serialVersionUID") ? java.io.ObjectStreamClass.lookup(type) : null;
            if (form != null) text.append(',').append(form.getSerialVersionUID());
        }
        SortedMap<String, String> methods = new TreeMap<>();
        for (Method it : type.getDeclaredMethods()) add(methods, it, it.getName(), it.getParameterTypes(), it.getReturnType(), it.getExceptionTypes());
        for (Constructor<?> it : type.getDeclaredConstructors()) add(methods, it, "<init>", it.getParameterTypes(), void.class, it.getExceptionTypes());
        for (String method : methods.values()) text.append(method);
        System.out.println(text);
    }

    /** The fields that the JVM adds for itself, where they decide the places of a subclass's. */
    static String injected(Class<?> type) {
        // 8 and 11 put a loader's references first, which leaves a gap that no subclass may fill.
        if (type == ClassLoader.class && find("java/util/Optional") != null) return find("java/lang/Record") == null ? " <loader>:J <gap>:I" : " <loader>:J";
        return type == Thread.class && find("java/lang/VirtualThread") != null ? " <agent>:J <transitions>:I <mounting>:Z <epoch>:S" : "";
    }

    static void add(Map<String, String> methods, Member member, String name, Class<?>[] parameters, Class<?> result, Class<?>[] thrown) throws Exception {
        StringBuilder key = new StringBuilder(name).append(" (");
        for (Class<?> parameter : parameters) key.append(descriptor(parameter));
        key.append(')').append(descriptor(result));
        methods.put(key.toString(), String.format("\n\t%x %s %s %s", member.getModifiers(), key, names(thrown), signature(member)));
    }

    static Object signature(Object declaration) throws Exception {
        Object found = null;
        for (Method method : declaration.getClass().getDeclaredMethods()) {
            if (method.getName().startsWith("getGenericSignature")) {
                method.setAccessible(true);
                found = method.invoke(declaration);
            }
        }
        return found == null ? "-" : found;
    }

    static String name(Class<?> type) { return type.getName().replace('.', '/'); }

    static String names(Class<?>[] types) {
        StringBuilder list = new StringBuilder();
        for (Class<?> type : types) list.append(',').append(name(type));
        return types.length == 0 ? "-" : list.substring(1);
    }

    static String descriptor(Class<?> type) { return type == void.class ? "V" : name(Array.newInstance(type, 0).getClass()).substring(1); }

    static Field[] allFields(Class<?> type) throws Exception {
        Method unfiltered = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        unfiltered.setAccessible(true);
        return (Field[]) unfiltered.invoke(type, false);
    }

    static long allocated() { return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId()); }

    /** Asking for the allocated bytes may allocate, and so may the first instance. */
    static long instanceSize(Class<?> type) throws Exception {
        if (type == ClassLoader.class) type = new ClassLoader() {}.getClass();
        RAW.allocateInstance(type);
        long first = allocated(), second = allocated();
        RAW.allocateInstance(type);
        return allocated() - second - (second - first);
    }

    static long size(Object object) throws Exception {
        Class<?> type = object.getClass();
        if (!type.isArray()) return instanceSize(type);
        return RAW.arrayBaseOffset(type) + (long) RAW.arrayIndexScale(type) * Array.getLength(object) + 7 & ~7;
    }

    /** The bytes that one object reaches and its twin doesn't. */
    static long footprint(Object object, Object twin) throws Exception {
        Set<Object> own = reach(object);
        for (Object shared : reach(twin)) own.remove(shared);
        long bytes = 0;
        for (Object part : own) bytes += size(part);
        return bytes;
    }

    /** Follows strong references, but not into classes or running threads, which are roots. */
    static Set<Object> reach(Object start) throws Exception {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>());
        Method offset = INTERNAL.getClass().getMethod("objectFieldOffset", Field.class);
        for (LinkedList<Object> pending = new LinkedList<>(Collections.singleton(start)); !pending.isEmpty(); ) {
            Object next = pending.remove();
            if (next == null || next instanceof Class || next instanceof Thread && ((Thread) next).isAlive() || !seen.add(next)) continue;
            if (next instanceof Object[]) pending.addAll(Arrays.asList((Object[]) next));
            for (Class<?> type = next.getClass(); type != null && type != java.lang.ref.Reference.class; type = type.getSuperclass()) {
                for (Field field : allFields(type)) {
                    if (Modifier.isStatic(field.getModifiers()) || field.getType().isPrimitive()) continue;
                    pending.add(RAW.getObject(next, (Long) offset.invoke(INTERNAL, field)));
                }
            }
        }
        return seen;
    }
}
