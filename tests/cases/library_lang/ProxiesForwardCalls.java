// jdk: 8 17 25
// A proxy hands each call to its handler, and its class belongs to its loader.
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class ProxiesForwardCalls {
    public interface Till {
        long add(int cents, double rate, char mark);
        void close() throws IOException;
        default String name() { return "till"; }
    }

    interface Hidden { int size(); }

    static class Stage extends ClassLoader { }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(ProxiesForwardCalls.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass().getName() + " " + e.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        Till till = proxy(Till.class, (self, method, given) -> {
            System.out.println(method + " " + Arrays.toString(given));
            if (method.getName().equals("close")) throw new IOException("shut");
            return method.getReturnType() == long.class ? (Object) 7L : "text";
        });
        System.out.println(till.add(1, 2.5, 'c') + till.name() + till);
        attempt(() -> { till.close(); return null; });
        attempt(() -> proxy(Hidden.class, (self, method, given) -> null).size());
        attempt(() -> proxy(Hidden.class, (self, method, given) -> "3").size());
        attempt(() -> proxy(Hidden.class, (self, method, given) -> { throw new IOException("undeclared"); }).size());
        attempt(() -> proxy(String.class, (self, method, given) -> null));
        System.out.println(Proxy.isProxyClass(till.getClass()) + " " + till.getClass().getSuperclass() + Arrays.toString(till.getClass().getInterfaces()));
        System.out.println(till.getClass() == proxy(Till.class, (self, method, given) -> null).getClass());
        System.out.println(till.getClass().getName().replaceAll("\\d", ""));

        List<String> real = new ArrayList<>();
        List<String> logged = proxy(List.class, (self, method, given) -> {
            System.out.println(method.getDeclaringClass().getName() + "." + method.getName());
            return method.invoke(real, given);
        });
        logged.add("a");
        logged.add(0, "b");
        for (String item : logged) System.out.println(item);
        System.out.println(logged.stream().count() + " " + logged);

        WeakReference<Class<?>> made = new WeakReference<>(
            Proxy.newProxyInstance(new Stage(), new Class<?>[] {Runnable.class}, (self, method, given) -> null).getClass());
        System.gc();
        System.out.println("unloaded: " + (made.get() == null));
    }
}
