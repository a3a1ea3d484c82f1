// jdk: 17
import java.util.*;
import java.util.logging.*;
public class MutableKeyLeak {
    private static final Logger LOG = Logger.getLogger(MutableKeyLeak.class.getName());
    static class Key { int id; Key(int i) { id = i; }
        public int hashCode() { return Objects.hash(id); }
        public boolean equals(Object o) { return o instanceof Key k && k.id == id; } }
    public static void main(String[] args) {
        Set<Key> set = new HashSet<>(); Key k = new Key(1);
        set.add(k); k.id = 2;
        if (!set.remove(k)) LOG.log(Level.WARNING, "lost key {0}", k.id);
        LOG.info("done");
        System.out.println(set.size() + " " + new Random(42).nextInt(100) + " " + UUID.randomUUID().toString().length());
    }
}
