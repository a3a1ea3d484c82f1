// Shows counting words in a HashMap and listing them in order with a TreeMap.
import java.util.*;

public class WordFrequency {
    public static void main(String[] args) {
        String[] syllables = {"ka", "lo", "mi", "ne", "su", "ta", "ri", "po", "ve", "du", "sha", "bri"};
        List<String> words = new ArrayList<>();
        for (String a : syllables)
            for (String b : syllables)
                for (String c : syllables) words.add(a + b + c);
        Random random = new Random(5);
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < 300_000; i++) {
            counts.merge(words.get(random.nextInt(words.size())), 1, Integer::sum);
        }
        int checksum = 0;
        for (var entry : new TreeMap<>(counts).entrySet()) checksum = checksum * 31 + entry.getValue();
        System.out.println(counts.size() + " " + checksum);
    }
}
