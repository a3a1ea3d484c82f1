// jdk: 17
// flags: -XX:AutoBoxCacheMax=500
public class WiderBoxCache {
    public static void main(String[] args) {
        int last = 0; while (Integer.valueOf(last + 1) == Integer.valueOf(last + 1)) last++;
        System.out.println("cached up to " + last + ", Long: " + (Long.valueOf(200) == Long.valueOf(200)));
        Integer count = 500, same = count; count++; System.out.println(same + " " + (Boolean.valueOf("TRUE") == Boolean.TRUE));
    }
}
