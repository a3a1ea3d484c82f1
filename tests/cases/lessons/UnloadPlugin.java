// jdk: 17
import java.io.*;
import java.lang.ref.*;
public class UnloadPlugin {
    public static class Plugin implements Runnable { static int runs; public void run() { System.out.println("run " + ++runs + " in " + getClass().getClassLoader().getName()); } }
    static class Isolating extends ClassLoader {
        Isolating(String n) { super(n, null); }
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = UnloadPlugin.class.getResourceAsStream("/" + name + ".class")) {
                byte[] b = in.readAllBytes(); return defineClass(name, b, 0, b.length);
            } catch (IOException e) { throw new ClassNotFoundException(name, e); }
        }
    }
    static WeakReference<ClassLoader> deploy(String n) throws Exception {
        var l = new Isolating(n);
        Object p = l.loadClass("UnloadPlugin$Plugin").getConstructor().newInstance();
        ((Runnable) p).run(); System.out.println(p instanceof Plugin);
        return new WeakReference<>(l);
    }
    public static void main(String[] args) throws Exception {
        var a = deploy("v1"); deploy("v2"); System.gc();
        System.out.println("unloaded: " + (a.get() == null));
    }
}
