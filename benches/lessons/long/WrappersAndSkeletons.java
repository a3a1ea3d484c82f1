import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Prefer wrapping to extending, and let skeletal classes do the dull work. */
public class WrappersAndSkeletons {
    // Fragile: it assumes that HashMap routes every write through put().
    static class CountingHashMap<K, V> extends HashMap<K, V> {
        private static final long serialVersionUID = 1L;
        int writes;

        @Override public V put(K key, V value) {
            writes++;
            return super.put(key, value);
        }
    }

    // Sturdy: it depends only on the documented behaviour of the skeleton.
    static class CountingMap<K, V> extends AbstractMap<K, V> {
        private final Map<K, V> delegate;
        int writes;

        CountingMap(Map<K, V> delegate) {
            this.delegate = delegate;
        }

        @Override public V put(K key, V value) {
            writes++;
            return delegate.put(key, value);
        }

        @Override public V get(Object key) {
            return delegate.get(key);
        }

        @Override public Set<Map.Entry<K, V>> entrySet() {
            return delegate.entrySet();
        }
    }

    // An adapter: the list has no storage of its own.
    static List<Character> asList(char[] letters) {
        return new AbstractList<>() {
            @Override public Character get(int i) {
                return letters[i];
            }

            @Override public Character set(int i, Character value) {
                char old = letters[i];
                letters[i] = value;
                return old;
            }

            @Override public int size() {
                return letters.length;
            }
        };
    }

    static void stock(Map<String, Integer> shelf) {
        shelf.put("rice", 1);
        shelf.putAll(Map.of("beans", 2, "oats", 3));
        shelf.putIfAbsent("salt", 4);
        shelf.merge("rice", 10, Integer::sum);
    }

    public static void main(String[] args) {
        CountingHashMap<String, Integer> inherited = new CountingHashMap<>();
        CountingMap<String, Integer> wrapped = new CountingMap<>(new TreeMap<>());
        stock(inherited);
        stock(wrapped);
        System.out.println("subclass saw " + inherited.writes + ", wrapper " + wrapped.writes);
        System.out.println(wrapped + " equal: " + wrapped.equals(inherited));

        char[] letters = "wrapper".toCharArray();
        List<Character> view = asList(letters);
        Collections.rotate(view, 2);
        System.out.println(new String(letters));
        view.subList(0, 5).sort(null);
        System.out.println(Arrays.toString(letters) + " max " + Collections.max(view));
        try {
            view.add('!');
        } catch (UnsupportedOperationException e) {
            System.out.println("an array cannot grow");
        }
    }
}
