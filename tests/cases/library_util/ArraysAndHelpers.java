// jdk: 21 25
// Arrays of every type, comparators, the small value classes, and the methods of recent releases.
import java.util.*;
import java.util.function.*;

public class ArraysAndHelpers {
    record Pet(String name, int age) {}

    static void say(Object... parts) {
        System.out.println(Arrays.deepToString(parts));
    }

    static void fails(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            say(e);
        }
    }

    public static void main(String[] args) {
        double[] doubles = {2.5, Double.NaN, -0.0, 0.0, -7, Double.NEGATIVE_INFINITY};
        float[] floats = {1f, -1f, Float.NaN, -3f, 0f};
        byte[] bytes = {5, -128, 127, -1};
        char[] chars = {'z', '\uffee', 'a'};
        short[] shorts = {300, -300, 0};
        long[] longs = {1L << 40, -5, 3};
        Arrays.sort(doubles);
        Arrays.sort(floats);
        Arrays.sort(bytes, 1, 4);
        Arrays.sort(chars);
        Arrays.sort(shorts);
        Arrays.sort(longs);
        boolean[] flags = new boolean[3];
        Arrays.fill(flags, 1, 3, true);
        Object[] all = {doubles, floats, bytes, shorts, longs, flags};
        say(all, Arrays.deepHashCode(all), Arrays.hashCode(chars), Arrays.equals(doubles, doubles.clone()), Arrays.equals(bytes, null));
        say(Arrays.binarySearch(doubles, 0.0), Arrays.binarySearch(floats, -2f), Arrays.binarySearch(shorts, (short) -300),
                Arrays.copyOfRange(longs, 1, 5), Arrays.copyOf(new String[] {"a"}, 2), Objects.hash(1, "a", null));
        fails(() -> Arrays.copyOfRange(bytes, 3, 1));
        fails(() -> Arrays.copyOf(bytes, -1));

        Random random = new Random(99);
        List<Pet> pets = new ArrayList<>();
        for (int i = 0; i < 150; i++) pets.add(new Pet("p" + i, random.nextInt(9)));
        pets.sort(Comparator.comparingInt(Pet::age).reversed());
        say(pets.subList(0, 4), pets.hashCode());
        pets.sort(Comparator.comparing(Pet::age).thenComparing(Pet::name, Comparator.reverseOrder()));
        pets.removeIf(pet -> pet.age() > 0);
        say(pets.getFirst(), pets.reversed().get(1), pets.removeLast(), pets.size());
        say(random.nextLong(), random.nextFloat(), random.nextInt(5, 50), random.nextLong(1000), random.nextDouble(2, 3), (float) random.nextGaussian());
        List<String> gaps = Arrays.asList("b", null, "a");
        gaps.sort(Comparator.nullsLast(Comparator.<String>naturalOrder()));

        List<Integer> fixed = List.of(1, 2, 3);
        say(gaps, fixed, fixed.equals(Arrays.asList(1, 2, 3)), List.copyOf(fixed) == fixed, Set.of(1, 2, 3).equals(new HashSet<>(fixed)),
                new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)), Map.entry(1, 2), Collections.nCopies(2, "x"), Collections.singletonMap(1, 2));
        fails(() -> fixed.add(4));
        fails(() -> List.of(1).get(1));
        fails(() -> Set.of(1, 2, 1));
        fails(() -> Map.of(1, 2, 1, 3));
        fails(() -> Optional.empty().get());
        Map<Integer, Integer> memo = new HashMap<>();
        fails(() -> memo.computeIfAbsent(1, k -> memo.put(2, 2)));
        LinkedHashMap<String, Integer> line = new LinkedHashMap<>();
        line.put("m", 1);
        line.putFirst("a", 2);
        line.putLast("m", 3);
        line.replaceAll((k, v) -> v * 2);
        say(line.toString(), line.pollLastEntry(), new LinkedHashSet<>(fixed).reversed(), new ArrayDeque<>(fixed).reversed());

        Function<Integer, Integer> twice = x -> 2 * x;
        Predicate<String> empty = String::isEmpty;
        say(twice.andThen(twice).compose(twice).apply(1), empty.negate().or(empty).test(""), Optional.of("a").map(s -> s + "b").filter(empty.negate()),
                BinaryOperator.<Integer>maxBy(Comparator.naturalOrder()).apply(2, 5), new StringJoiner("-", "<", ">").add("a").add("b"));
        BitSet bits = new BitSet();
        bits.set(3);
        bits.set(60, 70);
        bits.flip(64, 66);
        bits.set(200);
        bits.clear(200);
        say(bits, bits.size(), bits.length(), bits.cardinality(), bits.nextClearBit(60), bits.nextSetBit(70), bits.hashCode());
        UUID id = UUID.fromString("123e4567-e89b-42d3-a456-556642440000");
        say(id, id.hashCode(), id.version(), UUID.randomUUID().variant(), UUID.randomUUID().toString().length());
        Scanner scanner = new Scanner("12 apples 2.5\nsecond line\r\nlast");
        say(scanner.nextInt(), scanner.hasNextInt(), scanner.next(), scanner.nextDouble(), scanner.nextLine(), scanner.nextLine(), scanner.nextLine(), scanner.hasNextLine());
        StringTokenizer tokens = new StringTokenizer("a,,b;c", ",;");
        say(tokens.countTokens(), tokens.nextToken(), tokens.nextToken(), new Date(1709210096000L));
    }
}
