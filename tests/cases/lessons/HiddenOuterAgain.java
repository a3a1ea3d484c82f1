// jdk: 17
import java.lang.reflect.*;
import java.util.*;

public class HiddenOuterAgain {
    private final byte[] payload = new byte[1024];

    class Inner {}
    static class Nested {}

    void inspect(int id) {
        Runnable anon = new Runnable() {
            public void run() { System.out.println(id + payload.length); }
        };
        Map<String, String> braces = new HashMap<>() {{ put("k", "v"); }};
        for (Object o : List.of(new Inner(), new Nested(), anon, braces)) {
            System.out.println(o.getClass().getName() + " anonymous=" + o.getClass().isAnonymousClass());
            for (Field f : o.getClass().getDeclaredFields()) {
                System.out.println("   " + Modifier.toString(f.getModifiers()) + " " + f.getName() + " " + f.isSynthetic());
            }
        }
    }

    public static void main(String[] args) {
        new HiddenOuterAgain().inspect(1);
    }
}
