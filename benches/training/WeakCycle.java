// jdk: 17
// flags: -Xms64m -Xmx64m
// References: a cycle survives while a local reaches it, and is collected afterwards.
import java.lang.ref.WeakReference;

public class WeakCycle {
    static class Person { Person friend; }
    public static void main(String[] args) {
        Person anna = new Person();
        anna.friend = new Person();
        anna.friend.friend = anna;
        WeakReference<Person> watch = new WeakReference<>(anna.friend);
        System.gc();
        System.out.println("friend alive: " + (watch.get() == anna.friend));
        anna = null;
        System.gc();
        System.out.println("cycle collected: " + (watch.get() == null));
    }
}
