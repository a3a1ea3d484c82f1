// jdk: 8 17 25
// A loader is asked for what its classes need, when they need it, and may fail them.
import java.io.InputStream;
import java.lang.ref.WeakReference;

public class LoadersInTurn {
    public static class Base {}
    public static class Part { public static int made; }
    public static class Missing {}
    public static class Plugin extends Base implements Runnable {
        public void run() {
            System.out.println("running");
            Part.made++;
            Runnable lambda = () -> System.out.println(Part.made + " " + (Part.class.getClassLoader() == getClass().getClassLoader()));
            lambda.run();
            try {
                new Missing();
            } catch (NoClassDefFoundError e) {
                System.out.println(e + " / " + e.getCause());
            }
        }
    }

    static class Own extends ClassLoader {
        Class<?> define(String name) throws Exception {
            try (InputStream in = getParent().getResourceAsStream(name + ".class")) {
                byte[] bytes = new byte[10000];
                return defineClass(name, bytes, 0, in.read(bytes));
            }
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("LoadersInTurn$")) return super.loadClass(name);
            System.out.println("asked for " + name);
            try {
                if (!name.endsWith("Missing")) return define(name);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            throw new ClassNotFoundException(name);
        }
    }

    static WeakReference<Object> use() throws Exception {
        Own loader = new Own();
        Class<?> plugin = Class.forName("LoadersInTurn$Plugin", true, loader);
        ((Runnable) plugin.newInstance()).run();
        System.out.println(Class.forName("[LLoadersInTurn$Part;", false, loader).getClassLoader() == loader);
        try {
            loader.define("LoadersInTurn$Part");
        } catch (LinkageError e) {
            System.out.println(e.getMessage().replaceAll("@[0-9a-f]+", "@"));
        }
        return new WeakReference<>(plugin);
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Object> plugin = use();
        System.gc();
        System.out.println(Part.made + " " + plugin.get());
    }
}
