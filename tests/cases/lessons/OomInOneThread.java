// jdk: 17
// flags: -Xmx16m
import java.util.*;
public class OomInOneThread {
    public static void main(String[] args) throws Exception {
        Thread t = new Thread(() -> { List<long[]> l = new ArrayList<>(); while (true) l.add(new long[100_000]); }, "贪吃线程");
        t.setUncaughtExceptionHandler((th, e) -> System.out.println(th.getName() + " 挂了: " + e));
        t.start(); t.join();
        byte[] ok = new byte[4 << 20];
        System.out.println(t.getState() + "，主线程还能分配 " + ok.length / 1024 + "KB");
    }
}
