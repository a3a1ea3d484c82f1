// jdk: 8 25
// Linking a class loads whatever the verifier needs to check its assignments, and nothing else.
import java.io.InputStream;
import java.util.TreeSet;

public class VerifierLoads {
    public static class Animal { int legs; }
    public static class Passed extends Animal {}
    public static class Returned extends Animal {}
    public static class Stored extends Animal {}
    public static class Merged extends Animal {}
    public static class Element extends Animal {}
    public static class OnlyLocal extends Animal {}
    public static class AsObject {}
    public interface Task {}
    public static class AsInterface implements Task {}
    public static class Caught extends RuntimeException {}
    public static class Thrown extends RuntimeException {}

    public static class Subject {
        static Animal pet;
        static { System.out.println("initialised"); }

        static void take(Animal animal, long wide, Object object, Task task) {}
        static void herd(Animal... animals) {}
        static void pass() { take(new Passed(), 1, new AsObject(), new AsInterface()); }
        static Animal give() { return new Returned(); }
        static void store() { pet = new Stored(); }
        static void local() { Animal animal = new OnlyLocal(); }
        static void merge(int n) { Animal animal = new Merged(); while (n > 0) n--; }
        static void array() { herd(new Element[0]); }
        static void fail() { try { throw new Thrown(); } catch (Caught e) { } }
    }

    public static void main(String[] args) throws Exception {
        final TreeSet<String> asked = new TreeSet<>();
        Class.forName("VerifierLoads$Subject", true, new ClassLoader() {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                if (!name.startsWith("VerifierLoads$")) return super.loadClass(name);
                asked.add(name);
                try (InputStream in = getParent().getResourceAsStream(name + ".class")) {
                    byte[] bytes = new byte[10000];
                    return defineClass(name, bytes, 0, in.read(bytes));
                } catch (java.io.IOException e) {
                    throw new ClassNotFoundException(name);
                }
            }
        });
        System.out.println(asked);
    }
}
