// jdk: 8 17 25
// Class objects, reflective access and its refusals.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class ReflectionMembers {
    enum Colour { RED {}, GREEN }

    static class Definer extends ClassLoader {
        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
    }

    static byte[] bytes() throws IOException {
        InputStream in = Sample.class.getResourceAsStream("/Sample.class");
        byte[] bytes = new byte[in.available()];
        in.read(bytes);
        return bytes;
    }

    static String sorted(Object[] members) {
        TreeSet<String> names = new TreeSet<String>();
        for (Object member : members) names.add(member.toString());
        return names.toString();
    }

    static Object attempt(int which) throws Throwable {
        Sample sample = new Sample(1);
        Method twice = Sample.class.getMethod("twice", long.class);
        Field count = Sample.class.getDeclaredField("count");
        switch (which) {
            case 0: return int[][].class.getName() + " " + int[][].class.getSimpleName() + " " + Map.Entry[].class.getCanonicalName() + " " + Map.Entry.class + " " + void.class + " " + String[].class.getTypeName();
            case 1: return new Object() {}.getClass().getName() + new Object() {}.getClass().getSimpleName() + new Object() {}.getClass().isAnonymousClass() + Colour.class.isMemberClass() + Colour.class.getEnclosingClass() + Colour.RED.getClass().getCanonicalName();
            case 2: return Arrays.toString(Sample.class.getInterfaces()) + Arrays.toString(int[].class.getInterfaces()) + int[].class.getSuperclass() + Runnable.class.getSuperclass() + int.class.getSuperclass() + Object.class.getSuperclass();
            case 3: return Modifier.toString(Colour.class.getModifiers() & ~Modifier.ABSTRACT) + "|" + Modifier.toString(Runnable.class.getModifiers()) + "|" + Modifier.toString(int[].class.getModifiers()) + "|" + String.class.getPackage().getName();
            case 4: return Arrays.toString(Colour.class.getEnumConstants()) + Colour.RED.getClass().isEnum() + Colour.RED.getDeclaringClass() + Colour.valueOf("GREEN").compareTo(Colour.RED) + String.class.getEnumConstants();
            case 5: return Colour.valueOf("BLUE");
            case 6: return Number.class.isAssignableFrom(Integer.class) + " " + Object[].class.isInstance(new String[0]) + " " + long.class.isAssignableFrom(int.class) + " " + Object.class.isAssignableFrom(Runnable.class) + " " + Object.class.isAssignableFrom(int.class);
            case 7: return Class.forName("[Ljava.lang.String;") + " " + Class.forName("[[I") + " " + Class.forName("Sample", false, Sample.class.getClassLoader());
            case 8: return Class.forName("int");
            case 9: return Class.forName("Sample", false, null);
            case 10: return Integer.class.cast("s");
            case 11: return Arrays.toString(Sample.class.getDeclaredFields()) + Arrays.toString(Sample.class.getFields());
            case 12: return sorted(Sample.class.getDeclaredMethods()) + sorted(Sample.class.getDeclaredConstructors()) + Sample.class.getConstructors().length + " " + Sample.class.getMethods().length;
            case 13: return twice.invoke(sample, 4) + " " + twice.invoke(sample, 'a') + " " + Sample.class.getMethod("half", float.class).invoke(null, 3) + " " + Runnable.class.getMethod("run").invoke(sample) + " " + Object.class.getMethod("toString").invoke("text") + " " + String.class.getMethod("isEmpty").invoke("");
            case 14: return twice.invoke(sample, 4.0);
            case 15: return twice.invoke(sample);
            case 16: return twice.invoke("other", 1);
            case 17: return twice.invoke(null, 1);
            case 18: return Sample.class.getMethod("missing", int.class, String.class);
            case 19: return Sample.class.getField("count");
            case 20: return Sample.class.newInstance();
            case 21: return Runnable.class.newInstance();
            case 22: return Number.class.newInstance();
            case 23: return Sample.class.getConstructor(int.class).newInstance(-1);
            case 24: count.setShort(sample, (short) 5); System.out.println(count.get(sample) + " " + count.getDouble(sample) + " " + count.getType()); return "done";
            case 25: count.set(sample, "x"); return "done";
            case 26: return count.getBoolean(sample);
            case 27: Sample.class.getField("NAME").set(null, "x"); return "done";
            case 28: return Sample.class.getDeclaredField("secret").get(sample);
            case 29: Field secret = Sample.class.getDeclaredField("secret"); secret.setAccessible(true); secret.set(sample, true); System.out.println(secret.get(sample)); return "done";
            case 30: try { Field value = String.class.getDeclaredField("value"); value.setAccessible(true); System.out.println(value.get("x").getClass()); } catch (RuntimeException refused) { System.out.println(refused.getClass()); } System.out.flush(); return "done";
            case 31: Object grid = Array.newInstance(int.class, 2, 3); Array.set(Array.get(grid, 1), 2, 'a'); System.out.println(Arrays.deepToString((Object[]) grid) + Array.getLength(grid)); return "done";
            case 32: return Array.getLength("s");
            case 33: return new Definer().define("Sample", new byte[20]);
            case 34: return new Definer().define("java.lang.Sample", bytes());
            case 35: return new Definer().define("Other", bytes());
            case 36: return new Definer().define("Sample", Arrays.copyOf(bytes(), 50));
            case 37: return new Definer().define("Sample", Arrays.copyOf(bytes(), 50000));
            case 38: Definer definer = new Definer(); Class<?> copy = definer.define(null, bytes()); System.out.println(copy + " " + (copy == Sample.class) + " " + (Class.forName("Sample", true, definer) == copy) + " " + Integer.toHexString(bytes()[0] & 0xFF)); return "done";
            case 39: return Sample.class.getResourceAsStream("Missing.class") + " " + ClassLoader.getSystemClassLoader().getParent().getParent() + " " + ClassLoader.getSystemClassLoader().loadClass("Sample") + " " + ClassLoader.getSystemClassLoader().loadClass("java.lang.String");
            case 40: return ClassLoader.getSystemClassLoader().getParent().loadClass("Sample");
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 41; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}

class Sample implements Runnable {
    public static final String NAME = "sample".trim();
    int count;
    private final boolean secret = Boolean.parseBoolean("no");

    private Sample() {}

    public Sample(int count) throws IllegalStateException {
        if (count < 0) throw new IllegalStateException("negative");
    }

    public long twice(long value) { return 2 * value; }
    public static double half(float value) { return value / 2; }
    public void run() { count++; }
    protected synchronized int[] unused(String... words) throws IOException { return null; }
}
