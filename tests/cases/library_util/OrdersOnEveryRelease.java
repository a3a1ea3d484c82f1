// jdk: 7 8 11 17 21 25
// Iteration order, growth and messages of the collections that every release has.
import java.util.*;

public class OrdersOnEveryRelease {
    enum Day { MON, TUE, WED, THU, FRI }

    static void say(Object... parts) {
        System.out.println(Arrays.deepToString(parts));
    }

    public static void main(String[] args) {
        String[] words = "ash birch cedar elm fir gum hazel ivy juniper kauri larch maple oak pine rowan spruce teak yew".split(" ");
        Map<String, Integer> hash = new HashMap<>(), table = new Hashtable<>(), weak = new WeakHashMap<>();
        Properties properties = new Properties();
        for (String word : words) {
            hash.put(word, word.length());
            table.put(word, 1);
            weak.put(word, 2);
            properties.setProperty(word, "x");
            if (hash.size() % 6 == 0) say(hash.keySet(), table.keySet(), weak.keySet());
        }
        hash.put(null, 0);
        say(hash, properties.keySet(), new HashMap<>(hash).keySet(), new HashSet<>(Arrays.asList(words).subList(0, 12)));
        Map<String, Integer> recent = new LinkedHashMap<String, Integer>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                return size() > 3;
            }
        };
        for (String word : words) {
            recent.put(word, 0);
            recent.get("ash");
        }
        say(recent, new LinkedHashSet<>(Arrays.asList(3, 1, 2, 1)));

        TreeMap<String, Integer> tree = new TreeMap<>(table);
        say(tree.firstEntry(), tree.floorKey("dog"), tree.higherKey("oak"), tree.headMap("elm"), tree.tailMap("spruce", false));
        NavigableMap<String, Integer> middle = tree.subMap("elm", true, "maple", false).descendingMap();
        say(middle.keySet(), middle.ceilingKey("z"), middle.lowerKey("gum"), middle.headMap("ivy").size(), middle.pollLastEntry());
        TreeSet<String> names = new TreeSet<>(tree.keySet());
        names.subSet("c", "p").clear();
        say(names, names.descendingSet(), names.pollFirst(), names.ceiling("q"), names.contains("oak"));

        PriorityQueue<Integer> heap = new PriorityQueue<>(Arrays.asList(9, 4, 7, 1, 8, 2, 6, 30, 31, 32, 3));
        heap.add(5);
        say(heap.toString(), heap.poll(), heap.remove(30), heap.toString());
        for (Iterator<Integer> walk = heap.iterator(); walk.hasNext(); ) if (walk.next() % 2 == 1) walk.remove();
        Deque<Integer> ring = new ArrayDeque<>(2);
        for (int i = 0; i < 20; i++) say(i % 3 == 0 ? ring.offerFirst(i) : ring.offerLast(i), i % 5 == 4 ? ring.pollLast() : ring.peek());
        say(heap, ring.removeLastOccurrence(17), ring.remove(15), ring, ring.descendingIterator().next());

        LinkedList<String> chain = new LinkedList<>(Arrays.asList(words).subList(0, 6));
        ListIterator<String> cursor = chain.listIterator(2);
        cursor.add("new");
        cursor.previous();
        cursor.previous();
        cursor.remove();
        cursor.next();
        cursor.set("newer");
        chain.subList(3, 5).clear();
        List<String> list = new ArrayList<>(Arrays.asList(words));
        Collections.shuffle(list, new Random(4));
        Collections.rotate(list, 5);
        list.subList(2, 14).subList(1, 9).clear();
        say(chain, list, list.hashCode(), Collections.max(list), list.lastIndexOf("oak"), list.toArray(new String[0]));
        Stack<Integer> stack = new Stack<>();
        for (int i = 0; i < 11; i++) stack.push(i);
        say(stack.capacity(), stack.search(8), stack.pop(), stack.firstElement(), Collections.list(stack.elements()));

        EnumMap<Day, Integer> hours = new EnumMap<>(Day.class);
        hours.put(Day.THU, 4);
        hours.put(Day.MON, null);
        Map<String, Integer> same = new IdentityHashMap<>();
        for (int i = 0; i < 50; i++) same.put(new String("a"), i);
        for (Iterator<Integer> walk = same.values().iterator(); walk.hasNext(); ) if (walk.next() > 9) walk.remove();
        say(hours, EnumSet.complementOf(EnumSet.of(Day.TUE, Day.FRI)), same.size(), same.get("a"), new TreeSet<>(same.values()));

        for (int fault = 0; fault < 16; fault++) {
            try {
                switch (fault) {
                    case 0: list.get(99); break;
                    case 1: list.add(99, "x"); break;
                    case 2: list.remove(-1); break;
                    case 3: chain.get(9); break;
                    case 4: list.subList(3, 1); break;
                    case 5: new ArrayList<String>(-2); break;
                    case 6: new HashMap<String, String>(-2); break;
                    case 7: Collections.unmodifiableMap(hash).put("a", 1); break;
                    case 8: Arrays.asList(words).add("x"); break;
                    case 9: for (String key : hash.keySet()) hash.remove(key); break;
                    case 10: new Stack<String>().peek(); break;
                    case 11: stack.elementAt(50); break;
                    case 12: new ArrayDeque<String>().pop(); break;
                    case 13: middle.put("zz", 1); break;
                    case 14: new Random().nextInt(0); break;
                    default: Arrays.fill(new int[2], 1, 5, 0);
                }
            } catch (RuntimeException e) {
                say(fault, e);
            }
        }
    }
}
