// flags: -Xmx32m
import java.util.ArrayList;
import java.util.List;

public class Leak {
    public static void main(String[] args) {
        List<byte[]> pages = new ArrayList<>();
        try {
            while (true) pages.add(new byte[1 << 20]);
        } catch (OutOfMemoryError error) {
            int count = pages.size();
            pages.clear();
            System.out.println(count + " pages, then " + error.getMessage());
        }
    }
}
