import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.Collectors;

/**
 * Seeded sequences of operations on every collection, and on the views, iterators and entries that
 * they give. It prints a line for each sequence, which must be the same on jmem and on a real JDK.
 * A line that ends in a comment with a release is left out for earlier ones.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
public class Operations {
    enum Colour { RED, ORANGE, YELLOW, GREEN, BLUE, INDIGO, VIOLET }

    interface Action<T> { Object on(T target) throws Exception; }
    interface Command<T> { void on(T target) throws Exception; }

    static class Operation {
        Class<?> type;
        String name;
        boolean needsOrder;
        Action action;
    }

    /** Something that the sequence can work on. */
    static class Thing {
        Object object;
        boolean holdsEntries;
        boolean holdsValues;
        /** Read-only or synchronized. The JDK reverses those by general means, with corners of their own. */
        boolean isWrapped;
        /** Set for a cursor, which is used only as what it was handed out as. */
        Class<?> type;
    }

    static final List<Operation> operations = new ArrayList<>();
    static final Map<String, Supplier<Object>> subjects = new LinkedHashMap<>();
    static final List<Thing> things = new ArrayList<>();
    static final StringBuilder line = new StringBuilder();
    static Random random;
    static Thing current;
    static boolean ofColours;
    static boolean unordered;
    static boolean weaklyConsistent;
    /** A WeakHashMap orders its null key by an identity hash. */
    static boolean nullKeys;

    public static void main(String[] args) {
        int sequences = Integer.parseInt(args[0]);
        listSubjects();
        listCollectionOperations();
        listMapOperations();
        listCursorOperations();
        for (String name : subjects.keySet()) {
            if (args.length > 1 && !name.matches(args[1])) continue;
            for (int seed = 0; seed < sequences; seed++) run(name, seed);
        }
    }

    static void run(String name, int seed) {
        random = new Random(name.hashCode() * 7919L + seed * 1000003L);
        ofColours = name.startsWith("Enum");
        unordered = name.matches("Identity.*|(Set|Map)\\.of.*");
        weaklyConsistent = name.matches(".*Blocking.*|Concurrent[LS].*|Properties");
        nullKeys = !name.equals("WeakHashMap");
        things.clear();
        line.setLength(0);
        line.append(name).append(' ').append(seed);
        current = new Thing();
        note(keep(subjects.get(name).get()));
        for (int step = 0; step < 14; step++) {
            int index = random.nextBoolean() ? things.size() - 1 : random.nextInt(things.size());
            current = things.get(index);
            // Using an ArrayDeque's iterator after a change may wreck the deque.
            if (current.type == null && name.equals("ArrayDeque")) things.removeIf(thing -> thing.type != null);
            Operation operation = choose();
            line.append(" | #").append(index).append('.').append(operation.name);
            try {
                note(operation.action.on(current.object));
            } catch (Exception e) {
                line.append(" -> ").append(describe(e));
                if (isView() && e instanceof ConcurrentModificationException) things.remove(current);
                // Releases differ on which of a Vector's failed changes count as changes.
                if (things.get(0).object instanceof Vector && e instanceof IndexOutOfBoundsException) things.subList(1, things.size()).clear();
            }
        }
        line.append(" | end");
        note(things.get(0).object);
        System.out.println(line);
    }

    static Operation choose() {
        while (true) {
            Operation operation = operations.get(random.nextInt(operations.size()));
            boolean fits = current.type == null ? operation.type.isInstance(current.object) : operation.type.isAssignableFrom(current.type);
            if (operation.name.equals("reversed") && current.isWrapped) continue;
            if (fits && !(unordered && operation.needsOrder)) return operation;
        }
    }

    /** The messages that the JVM words, and those of views, are not compared. */
    static String describe(Exception e) {
        if (isView() && e instanceof IndexOutOfBoundsException) return "out of bounds";
        return isView() || e instanceof NullPointerException || e instanceof ClassCastException ? e.getClass().getName() : e.toString();
    }

    static void note(Object result) {
        boolean cursor = result instanceof Iterator || result instanceof Enumeration;
        if (result instanceof Collection && result != things.get(0).object) result = ((Collection) result).toArray();
        String text = cursor ? "cursor" : result instanceof Object[] ? Arrays.toString((Object[]) result) : String.valueOf(result);
        if (unordered) {
            char[] letters = text.toCharArray();
            Arrays.sort(letters);
            text = new String(letters);
        }
        line.append(" -> ").append(text);
    }

    static <T> T keep(T object) { return keep(object, current.holdsEntries, current.holdsValues); }

    static <T> T keep(T object, boolean holdsEntries, boolean holdsValues) {
        Thing thing = new Thing();
        thing.object = object;
        thing.isWrapped = current.isWrapped || line.substring(line.lastIndexOf("|") + 1).matches(".*(unmodifiable|synchronized).*")
            || !things.isEmpty() && line.indexOf("List.of") == 0;
        thing.holdsEntries = holdsEntries;
        thing.holdsValues = holdsValues;
        if (object != null) things.add(thing);
        return object;
    }

    static Object keepIfEntry(Object element) { return element instanceof Map.Entry ? keep(element) : element; }

    static <T> T cursor(Class<T> type, T cursor) {
        keep(cursor);
        things.get(things.size() - 1).type = type;
        return cursor;
    }

    static <T> T given(T argument) {
        line.append(' ').append(argument);
        return argument;
    }

    static Object plainKey() {
        int number = random.nextInt(7);
        return ofColours ? Colour.values()[number] : (Object) (number * number);
    }

    static Object key() { return given(nullKeys && random.nextInt(16) == 0 ? null : plainKey()); }
    static Object value() { return given(random.nextInt(10) == 0 ? null : (Object) random.nextInt(4)); }
    static boolean flag() { return given(random.nextBoolean()); }
    static boolean isView() { return current != things.get(0); }

    /** A stale sublist fails here, since releases differ on whether that or a bad index is noticed first. */
    static int index() {
        if (current.object instanceof List) ((List) current.object).size();
        return given(random.nextInt(7) - 1);
    }

    static Object element() {
        if (current.holdsEntries) return new AbstractMap.SimpleEntry<>(given(plainKey()), given(random.nextInt(4)));
        return current.holdsValues ? value() : key();
    }

    static List<Object> elements() {
        List<Object> some = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            some.add(current.holdsEntries ? element() : given(current.holdsValues ? (Object) random.nextInt(4) : plainKey()));
        }
        return some;
    }

    static <C extends Collection> C filled(C collection) {
        for (int left = random.nextInt(6); left > 0; left--) collection.add(plainKey());
        return collection;
    }

    static <M extends Map> M filled(M map) {
        for (int left = random.nextInt(6); left > 0; left--) map.put(plainKey(), random.nextInt(4));
        return map;
    }

    /** Changes the first collection at the given call, as a careless callback does. A concurrent one may or may not show that. */
    static Consumer<Object> meddler(List<Object> seen) {
        int when = given(random.nextInt(5));
        boolean adds = flag();
        Object key = given(plainKey());
        Object first = things.get(0).object;
        return element -> {
            seen.add(String.valueOf(element));
            if (seen.size() != when || weaklyConsistent) return;
            if (first instanceof Map && adds) ((Map) first).put(key, 1);
            else if (first instanceof Map) ((Map) first).remove(key);
            else if (adds) ((Collection) first).add(key);
            else ((Collection) first).remove(key);
        };
    }

    static List<Object> visited(Consumer<Consumer<Object>> walk) {
        List<Object> seen = new ArrayList<>();
        walk.accept(meddler(seen));
        return seen;
    }

    static <T> void query(Class<T> type, String name, Action<T> action) {
        Operation operation = new Operation();
        operation.type = type;
        operation.name = name;
        operation.needsOrder = name.matches("iterator|forEach|toArray");
        operation.action = action;
        operations.add(operation);
    }

    static <T> void command(Class<T> type, String name, Command<T> command) {
        query(type, name, target -> {
            command.on(target);
            return target instanceof Iterator ? "done" : target;
        });
    }

    static void listSubjects() {
        subjects.put("ArrayList", () -> filled(new ArrayList()));
        subjects.put("LinkedList", () -> filled(new LinkedList()));
        subjects.put("Vector", () -> filled(new Vector()));
        subjects.put("Stack", () -> filled(new Stack()));
        subjects.put("ArrayDeque", () -> filled(new ArrayDeque()));
        subjects.put("PriorityQueue", () -> filled(new PriorityQueue()));
        subjects.put("HashSet", () -> filled(new HashSet()));
        subjects.put("LinkedHashSet", () -> filled(new LinkedHashSet()));
        subjects.put("TreeSet", () -> filled(new TreeSet()));
        subjects.put("EnumSet", () -> filled(EnumSet.noneOf(Colour.class)));
        subjects.put("HashMap", () -> filled(new HashMap()));
        subjects.put("HashMap(2)", () -> filled(new HashMap(2)));
        subjects.put("LinkedHashMap", () -> filled(new LinkedHashMap()));
        subjects.put("LinkedHashMap by access", () -> filled(new LinkedHashMap(4, 0.75f, true)));
        subjects.put("TreeMap", () -> filled(new TreeMap()));
        subjects.put("TreeMap backwards", () -> filled(new TreeMap(Collections.reverseOrder())));
        subjects.put("Hashtable", () -> filled(new Hashtable()));
        subjects.put("Properties", () -> filled(new Properties()));
        subjects.put("WeakHashMap", () -> filled(new WeakHashMap()));
        subjects.put("IdentityHashMap", () -> filled(new IdentityHashMap()));
        subjects.put("EnumMap", () -> filled(new EnumMap(Colour.class)));
        subjects.put("ConcurrentHashMap", () -> filled(new ConcurrentHashMap()));
        subjects.put("ConcurrentHashMap.newKeySet", () -> filled(ConcurrentHashMap.newKeySet()));
        subjects.put("ConcurrentSkipListMap", () -> filled(new ConcurrentSkipListMap()));
        subjects.put("ConcurrentSkipListSet", () -> filled(new ConcurrentSkipListSet()));
        subjects.put("ConcurrentLinkedQueue", () -> filled(new ConcurrentLinkedQueue()));
        subjects.put("ConcurrentLinkedDeque", () -> filled(new ConcurrentLinkedDeque()));
        subjects.put("LinkedBlockingQueue", () -> filled(new LinkedBlockingQueue(6)));
        subjects.put("LinkedBlockingDeque", () -> filled(new LinkedBlockingDeque(6)));
        subjects.put("ArrayBlockingQueue", () -> filled(new ArrayBlockingQueue(6)));
        subjects.put("PriorityBlockingQueue", () -> filled(new PriorityBlockingQueue()));
        subjects.put("SynchronousQueue", () -> new SynchronousQueue());
        subjects.put("CopyOnWriteArrayList", () -> filled(new CopyOnWriteArrayList()));
        subjects.put("CopyOnWriteArraySet", () -> filled(new CopyOnWriteArraySet()));
        subjects.put("asList", () -> Arrays.asList(filled(new ArrayList()).toArray()));
        subjects.put("emptyList", () -> Collections.emptyList());
        subjects.put("emptySet", () -> Collections.emptySet());
        subjects.put("emptyMap", () -> Collections.emptyMap());
        subjects.put("singletonList", () -> Collections.singletonList(plainKey()));
        subjects.put("singleton", () -> Collections.singleton(plainKey()));
        subjects.put("singletonMap", () -> Collections.singletonMap(plainKey(), 1));
        subjects.put("nCopies", () -> Collections.nCopies(random.nextInt(4), plainKey()));
        subjects.put("newSetFromMap", () -> filled(Collections.newSetFromMap(new HashMap())));
        subjects.put("checkedList", () -> filled(Collections.checkedList(new ArrayList(), Integer.class)));
        subjects.put("List.of", () -> List.of(filled(new ArrayList()).toArray())); // 11
        subjects.put("Set.of", () -> Set.of(filled(new HashSet()).toArray())); // 11
        subjects.put("Map.of", () -> Map.copyOf(filled(new HashMap()))); // 11
    }

    static void listCollectionOperations() {
        query(Collection.class, "size", c -> c.size() + " " + c.isEmpty());
        query(Collection.class, "contains", c -> c.contains(element()));
        query(Collection.class, "containsAll", c -> c.containsAll(elements()));
        query(Collection.class, "toArray", c -> flag() ? c.toArray() : c.toArray(new Object[isView() ? 0 : 3]));
        query(Collection.class, "add", c -> c.add(element()));
        query(Collection.class, "addAll", c -> c.addAll(isView() ? Arrays.asList(element()) : elements()));
        query(Collection.class, "remove", c -> c.remove(element()));
        query(Collection.class, "removeAll", c -> c.removeAll(elements()));
        query(Collection.class, "retainAll", c -> c.retainAll(elements()));
        query(Collection.class, "removeIf", c -> c.removeIf(elements()::contains));
        query(Collection.class, "iterator", c -> cursor(Iterator.class, c.iterator()));
        query(Collection.class, "iterator", c -> cursor(Iterator.class, c.iterator()));
        query(Collection.class, "forEach", c -> visited(c::forEach));
        query(Collection.class, "stream", c -> c.stream().map(String::valueOf).sorted().collect(Collectors.toList()));
        query(Collection.class, "kind", c -> (c instanceof RandomAccess) + " " + (isView() || c instanceof java.io.Serializable));
        query(Collection.class, "unmodifiableCollection", c -> keep(Collections.unmodifiableCollection(c)));
        command(Collection.class, "clear", c -> c.clear());

        query(Set.class, "equals", s -> s.equals(new HashSet(elements())) + " " + s.equals(s));
        query(Set.class, "unmodifiableSet", s -> keep(Collections.unmodifiableSet(s)));
        query(Set.class, "synchronizedSet", s -> keep(Collections.synchronizedSet(s)));
        query(SortedSet.class, "first", s -> flag() ? s.first() : s.last());
        query(SortedSet.class, "subSet", s -> keep(s.subSet(given(plainKey()), given(plainKey()))));
        query(SortedSet.class, "unmodifiableSortedSet", s -> keep(Collections.unmodifiableSortedSet(s)));
        query(NavigableSet.class, "lower", s -> flag() ? s.lower(given(plainKey())) : s.floor(given(plainKey())));
        query(NavigableSet.class, "higher", s -> flag() ? s.higher(given(plainKey())) : s.ceiling(given(plainKey())));
        query(NavigableSet.class, "pollFirst", s -> flag() ? s.pollFirst() : s.pollLast());
        query(NavigableSet.class, "headSet", s -> keep(s.headSet(given(plainKey()), flag())));
        query(NavigableSet.class, "tailSet", s -> keep(s.tailSet(given(plainKey()), flag())));
        query(NavigableSet.class, "descendingSet", s -> keep(s.descendingSet()));
        query(NavigableSet.class, "descendingIterator", s -> cursor(Iterator.class, s.descendingIterator()));

        query(List.class, "get", l -> l.get(index()));
        query(List.class, "set", l -> l.set(index(), element()));
        query(List.class, "removeAt", l -> l.remove(index()));
        query(List.class, "addAllAt", l -> l.addAll(index(), elements()));
        query(List.class, "indexOf", l -> flag() ? l.indexOf(element()) : l.lastIndexOf(element()));
        query(List.class, "equals", l -> l.equals(elements()) + " " + l.hashCode());
        query(List.class, "listIterator", l -> cursor(ListIterator.class, flag() ? l.listIterator() : l.listIterator(index())));
        query(List.class, "subList", l -> keep(l.subList(index(), index())));
        query(List.class, "subList", l -> keep(l.subList(given(random.nextInt(2)), l.size())));
        query(List.class, "unmodifiableList", l -> keep(Collections.unmodifiableList(l)));
        query(List.class, "synchronizedList", l -> keep(Collections.synchronizedList(l)));
        command(List.class, "addAt", l -> l.add(index(), element()));
        command(List.class, "sort", l -> Collections.sort(l, Comparator.comparing(String::valueOf)));
        command(List.class, "replaceAll", l -> l.replaceAll(it -> it == null ? 0 : (Integer) it + 1));
        command(List.class, "reverse", l -> Collections.reverse(l));
        command(List.class, "rotate", l -> Collections.rotate(l, index()));
        command(List.class, "fill", l -> Collections.fill(l, element()));
        query(Vector.class, "elements", v -> cursor(Enumeration.class, v.elements()));
        query(Vector.class, "elementAt", v -> v.elementAt(index()));
        query(Vector.class, "firstElement", v -> flag() ? v.firstElement() : v.lastElement());
        command(Vector.class, "removeElementAt", v -> v.removeElementAt(index()));
        query(Stack.class, "pop", s -> flag() ? s.pop() : s.peek());
        query(Stack.class, "search", s -> s.search(element()));

        query(Queue.class, "offer", q -> q.offer(element()));
        query(Queue.class, "poll", q -> flag() ? q.poll() : q.remove());
        query(Queue.class, "peek", q -> flag() ? q.peek() : q.element());
        query(BlockingQueue.class, "remainingCapacity", q -> q.remainingCapacity());
        query(BlockingQueue.class, "drainTo", q -> q.drainTo(new ArrayList(), index()));
        query(Deque.class, "offerFirst", d -> d.offerFirst(element()));
        query(Deque.class, "pollLast", d -> flag() ? d.pollLast() : d.removeLast());
        query(Deque.class, "peekLast", d -> flag() ? d.peekLast() : d.getLast());
        query(Deque.class, "removeLastOccurrence", d -> d.removeLastOccurrence(element()));
        query(Deque.class, "descendingIterator", d -> cursor(Iterator.class, d.descendingIterator()));
        command(Deque.class, "push", d -> d.push(element()));

        query(SequencedCollection.class, "reversed", s -> keep(s.reversed())); // 21
        query(SequencedCollection.class, "getFirst", s -> flag() ? s.getFirst() : s.getLast()); // 21
        query(SequencedCollection.class, "removeFirst", s -> flag() ? s.removeFirst() : s.removeLast()); // 21
        command(SequencedCollection.class, "addFirst", s -> s.addFirst(element())); // 21
        command(SequencedCollection.class, "addLast", s -> s.addLast(element())); // 21
    }

    static void listMapOperations() {
        query(Map.class, "size", m -> m.size() + " " + m.isEmpty() + " " + (isView() || m instanceof java.io.Serializable));
        query(Map.class, "get", m -> flag() ? m.get(key()) : m.getOrDefault(key(), 9));
        query(Map.class, "containsKey", m -> m.containsKey(key()));
        query(Map.class, "containsValue", m -> m.containsValue(value()));
        query(Map.class, "put", m -> m.put(key(), value()));
        query(Map.class, "putIfAbsent", m -> m.putIfAbsent(key(), value()));
        query(Map.class, "remove", m -> m.remove(key()));
        query(Map.class, "removePair", m -> m.remove(key(), value()));
        query(Map.class, "replace", m -> flag() ? m.replace(key(), value()) : m.replace(key(), value(), value()));
        query(Map.class, "computeIfAbsent", m -> { Object value = value(); return m.computeIfAbsent(key(), k -> value); });
        query(Map.class, "computeIfPresent", m -> { Object value = value(); return m.computeIfPresent(key(), (k, v) -> value); });
        query(Map.class, "compute", m -> { Object value = value(); return m.compute(key(), (k, v) -> value); });
        query(Map.class, "merge", m -> m.merge(key(), isView() ? (Object) 1 : value(), (a, b) -> a.equals(b) ? null : b));
        query(Map.class, "forEach", m -> visited(action -> m.forEach((k, v) -> action.accept(k + "=" + v))));
        query(Map.class, "equals", m -> m.equals(filled(new HashMap())) + " " + m.equals(m));
        query(Map.class, "keySet", m -> keep(m.keySet(), false, false));
        query(Map.class, "values", m -> keep(m.values(), false, true));
        query(Map.class, "entrySet", m -> keep(m.entrySet(), true, false));
        query(Map.class, "unmodifiableMap", m -> keep(Collections.unmodifiableMap(m)));
        query(Map.class, "synchronizedMap", m -> keep(Collections.synchronizedMap(m)));
        command(Map.class, "putAll", m -> m.putAll(given(filled(new TreeMap()))));
        command(Map.class, "replaceAll", m -> m.replaceAll((k, v) -> 2));
        command(Map.class, "clear", m -> m.clear());
        query(Hashtable.class, "keys", h -> cursor(Enumeration.class, flag() ? h.keys() : h.elements()));
        query(SortedMap.class, "firstKey", m -> flag() ? m.firstKey() : m.lastKey());
        query(SortedMap.class, "subMap", m -> keep(m.subMap(given(plainKey()), given(plainKey()))));
        query(SortedMap.class, "unmodifiableSortedMap", m -> keep(Collections.unmodifiableSortedMap(m)));
        query(NavigableMap.class, "floorEntry", m -> keep(m.floorEntry(given(plainKey()))));
        query(NavigableMap.class, "higherKey", m -> m.higherKey(given(plainKey())));
        query(NavigableMap.class, "pollFirstEntry", m -> flag() ? m.pollFirstEntry() : m.pollLastEntry());
        query(NavigableMap.class, "headMap", m -> keep(m.headMap(given(plainKey()), flag())));
        query(NavigableMap.class, "tailMap", m -> keep(m.tailMap(given(plainKey()), flag())));
        query(NavigableMap.class, "descendingMap", m -> keep(m.descendingMap()));
        query(NavigableMap.class, "descendingKeySet", m -> keep(m.descendingKeySet()));
        query(SequencedMap.class, "reversed", m -> keep(m.reversed())); // 21
        query(SequencedMap.class, "putFirst", m -> flag() ? m.putFirst(key(), value()) : m.putLast(key(), value())); // 21
        query(SequencedMap.class, "lastEntry", m -> flag() ? m.lastEntry() : m.pollFirstEntry()); // 21
        query(SequencedMap.class, "sequencedKeySet", m -> keep(m.sequencedKeySet(), false, false)); // 21
    }

    static void listCursorOperations() {
        query(Iterator.class, "hasNext", i -> i.hasNext());
        for (int weight = 0; weight < 3; weight++) query(Iterator.class, "next", i -> keepIfEntry(i.next()));
        command(Iterator.class, "remove", i -> i.remove());
        query(ListIterator.class, "previous", i -> i.previous());
        query(ListIterator.class, "nextIndex", i -> i.nextIndex() + " " + i.hasPrevious());
        command(ListIterator.class, "set", i -> i.set(element()));
        command(ListIterator.class, "add", i -> i.add(element()));
        query(Enumeration.class, "nextElement", e -> e.hasMoreElements() ? e.nextElement() : "none");
        query(Map.Entry.class, "getValue", e -> e.getKey() + " " + e.getValue());
        query(Map.Entry.class, "setValue", e -> e.setValue(value()));
    }
}
