// flags: -Xmx128m
// Interned strings that a list keeps alive.
import java.util.ArrayList;
import java.util.List;

public class PoolUntilFull {
    public static void main(String[] args) {
        List<String> kept = new ArrayList<>();
        try {
            for (int n = 0; ; n++) kept.add(Integer.toHexString(n).intern());
        } catch (OutOfMemoryError e) {
            kept = null;
            System.out.println("full");
        }
    }
}
