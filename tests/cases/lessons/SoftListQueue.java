// jdk: 8
// flags: -Xmx20m
import java.lang.ref.*;
import java.util.*;
public class SoftListQueue {
    private static final int _4MB = 4 * 1024 * 1024;
    public static void main(String[] args) throws Exception {
        List<SoftReference<byte[]>> list = new ArrayList<>(); ReferenceQueue<byte[]> queue = new ReferenceQueue<>();
        for (int i = 0; i < 8; i++) list.add(new SoftReference<>(new byte[_4MB], queue));
        Thread.sleep(100);
        Reference<? extends byte[]> poll; while ((poll = queue.poll()) != null) list.remove(poll);
        System.out.println("有被清理的：" + (list.size() < 8) + "，最后一个还在：" + (list.get(list.size() - 1).get() != null));
    }
}
