// jdk: 25
import java.lang.ref.*;
import java.util.*;
import java.util.function.*;
public class WeakEventBus {
    static final class Bus<E> {
        private final List<WeakReference<Consumer<? super E>>> subs = new LinkedList<>();
        void on(Consumer<? super E> c) { subs.add(new WeakReference<>(c)); }
        void post(E e) { for (var it = subs.listIterator(); it.hasNext(); ) { if (it.next().get() instanceof Consumer<? super E> c) c.accept(e); else it.remove(); } }
    }
    public static void main(String[] args) {
        var bus = new Bus<String>(); var log = new StringBuilder();
        Consumer<CharSequence> kept = log::append;
        bus.on(kept); bus.on(s -> log.append('!')); bus.on(s -> System.out.println("stateless " + s));
        bus.post("a"); System.gc(); bus.post("b");
        System.out.println(log + " " + bus.subs.size()); Reference.reachabilityFence(kept);
    }
}
