// jdk: 8
import java.util.concurrent.*;
public class PoolOfBuffers {
    static class Pool<T> {
        final BlockingDeque<T> free = new LinkedBlockingDeque<>(2); final Callable<T> make; int made;
        Pool(Callable<T> m) { make = m; }
        T borrow() throws Exception { T t = free.pollFirst(); if (t == null) { made++; t = make.call(); } return t; }
        void give(T t) { free.offerFirst(t); }
    }
    public static void main(String[] args) throws Exception {
        Pool<StringBuilder> p = new Pool<>(() -> new StringBuilder(8));
        for (int i = 0; i < 5; i++) { StringBuilder b = p.borrow(); b.setLength(0); for (int j = 0; j < i * 5; j++) b.append('x'); System.out.print(b.capacity() + " "); p.give(b); }
        System.out.println("created " + p.made);
    }
}
