// jdk: 17
import java.nio.charset.StandardCharsets;
import java.util.*;
public class PoolAndBytes {
    public static void main(String[] args) throws Exception {
        String a = "内存", b = new String(a.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        System.out.println((a == b) + " " + (a == b.intern()));
        System.out.println(a.getBytes("UTF-16").length + " " + a.getBytes("UTF-8").length);
        String block = """
            hello""";
        System.out.println(block == "hello");
        Set<String> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        for (String w : "to be or not to be".split("\\s+")) distinct.add(w.intern());
        System.out.println("%d objects".formatted(distinct.size()));
        System.out.println("=".repeat(20));
    }
}
