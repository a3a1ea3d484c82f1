package jmem;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import sun.misc.Unsafe;

/** Reads the JVM's private state: through reflection, and through the table it keeps for debuggers. */
@SuppressWarnings({"deprecation", "removal"})
final class Vm {
    static final Unsafe UNSAFE;
    /** Where the first field of an object lies, such as the flag that setAccessible sets. */
    private static final long FIRST_FIELD;

    static {
        try {
            Constructor<Unsafe> constructor = Unsafe.class.getDeclaredConstructor();
            constructor.setAccessible(true);
            UNSAFE = constructor.newInstance();
        } catch (ReflectiveOperationException refused) {
            throw new IllegalStateException(refused);
        }
        FIRST_FIELD = offset(Vm.class, "first");
    }

    private static Method findNative;

    boolean first;

    private Vm() {}

    static long offset(Class<?> owner, String name) {
        return UNSAFE.objectFieldOffset(declared(owner, name));
    }

    /** The value of a static field that is a long or a reference. */
    static Object field(String owner, String name) {
        try {
            Field field = declared(Class.forName(owner), name);
            Object base = UNSAFE.staticFieldBase(field);
            long offset = UNSAFE.staticFieldOffset(field);
            return field.getType() == long.class ? (Object) UNSAFE.getLong(base, offset) : UNSAFE.getObject(base, offset);
        } catch (ClassNotFoundException absent) {
            throw Query.unknown("this JVM has no " + owner);
        }
    }

    static Object call(Class<?> owner, Object receiver, String name, Object... arguments) {
        return invoke(method(owner, name), receiver, arguments);
    }

    private static Field declared(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException absent) {
            throw Query.unknown("this JVM has no field " + name);
        }
    }

    private static Method method(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) return opened(method);
        }
        throw Query.unknown("this JVM has no method " + name);
    }

    /** The flag that would open a module would also change what the JVM starts with. */
    private static <T extends AccessibleObject> T opened(T member) {
        UNSAFE.putBoolean(member, FIRST_FIELD, true);
        return member;
    }

    private static Object invoke(Method method, Object receiver, Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** The value of one of the JVM's exported variables. */
    private static long exported(String symbol) {
        Object[] arguments = new Object[findNative.getParameterTypes().length];
        arguments[arguments.length / 2] = symbol;
        long address = (Long) invoke(findNative, null, arguments);
        if (address == 0) throw Query.unknown("this JVM doesn't describe its heap");
        return UNSAFE.getLong(address);
    }

    /**
     * For each comma-separated group of names, the offset of that C++ field, or its address if it
     * is static, or -1. A name is "Type::field" and a space; a group has one for each release.
     */
    static long[] locate(String names, int count) {
        // Symbols are looked up through a loaded library, and since JDK 9 there may be none yet.
        if (Query.jdk > 8) call(Runtime.class, Runtime.getRuntime(), "loadLibrary0", Object.class, "java");
        findNative = method(ClassLoader.class, "findNative");
        long typeName = exported("gHotSpotVMStructEntryTypeNameOffset");
        long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
        long offset = exported("gHotSpotVMStructEntryOffsetOffset");
        long address = exported("gHotSpotVMStructEntryAddressOffset");
        long stride = exported("gHotSpotVMStructEntryArrayStride");
        long[] found = new long[count];
        java.util.Arrays.fill(found, -1);
        StringBuilder name = new StringBuilder(200);
        for (long entry = exported("gHotSpotVMStructs"); UNSAFE.getLong(entry + typeName) != 0; entry += stride) {
            name.setLength(0);
            append(append(name, UNSAFE.getLong(entry + typeName)).append("::"), UNSAFE.getLong(entry + fieldName));
            int index = indexOf(name, names);
            long place = UNSAFE.getLong(entry + address);
            if (index >= 0) found[index] = place != 0 ? place : UNSAFE.getLong(entry + offset);
        }
        forgetReflection();
        return found;
    }

    private static StringBuilder append(StringBuilder text, long string) {
        for (long at = string; UNSAFE.getByte(at) != 0; at++) text.append((char) UNSAFE.getByte(at));
        return text;
    }

    /** Written out, because a string for each of the table's entries would fill Eden. */
    private static int indexOf(StringBuilder name, String names) {
        int index = 0;
        for (int start = 0; start < names.length(); start = names.indexOf(' ', start) + 1) {
            if (names.charAt(start) == ',') index++;
            int same = 0;
            while (same < name.length() && names.charAt(start + same) == name.charAt(same)) same++;
            if (same == name.length() && names.charAt(start + same) == ' ') return index;
        }
        return -1;
    }

    /** Reflection's caches would otherwise survive collections, as if they were the program's. */
    private static void forgetReflection() {
        findNative = null;
        long cache = offset(Class.class, "reflectionData");
        for (Class<?> type : new Class<?>[] {Class.class, ClassLoader.class, Runtime.class, Unsafe.class}) {
            UNSAFE.putObject(type, cache, null);
        }
    }
}
