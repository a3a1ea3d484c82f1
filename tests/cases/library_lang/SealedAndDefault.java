// jdk: 17 21 25
import java.lang.reflect.*;
import java.util.Arrays;

public class SealedAndDefault {
    sealed interface Shape permits Square, Open, Dot {}
    record Dot() implements Shape {}
    static final class Square implements Shape {}
    static non-sealed class Open implements Shape {}
    static class Beyond extends Open {}
    abstract static sealed class Tree {}
    static final class Leaf extends Tree {}
    static final class Fork extends Tree {}
    enum Plain { A }
    enum Bodies { A {}, B, C {} }

    interface Greeter {
        String name();
        default String greet(String word) { return word + " " + name(); }
        default long twice(long number) { return 2 * number; }
        default void fail() throws Exception { throw new Exception("as it is"); }
    }

    static void attempt(Object proxy, Method method, Object... args) {
        try {
            System.out.println(InvocationHandler.invokeDefault(proxy, method, args));
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass());
        }
    }

    public static void main(String[] args) throws Exception {
        Class<?>[] types = {Shape.class, Dot.class, Open.class, Beyond.class, Tree.class, Plain.class, Bodies.class, int.class, String.class, Shape[].class};
        for (Class<?> type : types) {
            System.out.println(type.toGenericString() + " " + type.isSealed() + " " + Arrays.toString(type.getPermittedSubclasses()));
        }

        InvocationHandler handler = (proxy, method, given) -> method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, given) : "proxy";
        Greeter greeter = (Greeter) Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class}, handler);
        System.out.println(greeter.greet("hello") + " " + greeter.twice(21));
        Method greet = Greeter.class.getMethod("greet", String.class);
        attempt(greeter, Greeter.class.getMethod("fail"));
        attempt(greeter, Greeter.class.getMethod("name"));
        attempt(greeter, Greeter.class.getMethod("twice", long.class), 4);
        attempt(greeter, greet, 1);
        attempt(greeter, greet);
        attempt((Greeter) () -> "lambda", greet, "hi");
    }
}
