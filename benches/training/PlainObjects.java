// flags: -Xmx128m
// The smallest objects there are, in a list that outgrows the heap.
import java.util.*;

public class PlainObjects {
    static List<Object> kept = new ArrayList<>();

    public static void main(String[] args) {
        for (int n = 0; ; n++) kept.add(new Object());
    }
}
