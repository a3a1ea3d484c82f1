// jdk: 17
// Boxed numbers sorted with a comparator, then counted in a tree.
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;

public class Sorting {
    public static void main(String[] args) {
        Random random = new Random(7);
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 120000; i++) numbers.add(random.nextInt(1000000));
        numbers.sort((a, b) -> Integer.compare(b, a));
        TreeMap<Integer, Integer> counts = new TreeMap<>();
        for (int number : numbers) counts.merge(number % 5000, 1, Integer::sum);
        System.out.println(numbers.get(0) + " " + counts.firstEntry() + " " + counts.size());
    }
}
