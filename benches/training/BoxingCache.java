// jdk: 17
// Boxing cache: small Integers are shared between lists, larger ones are separate objects.
import java.util.*;

public class BoxingCache {
    public static void main(String[] args) {
        List<Integer> left = new ArrayList<>(), right = new ArrayList<>();
        for (int n = 126; n <= 129; n++) {
            left.add(n);
            right.add(n);
        }
        for (int i = 0; i < left.size(); i++) {
            Integer a = left.get(i), b = right.get(i);
            System.out.println(a + ": same " + (a == b) + ", equal " + a.equals(b));
        }
    }
}
