// jdk: 21 25
import java.text.*;
import java.util.*;

public class WordsInOrder {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    interface Greeter {}

    public static void main(String[] args) {
        Random random = new Random(3);
        Collator collator = Collator.getInstance(Locale.US);
        for (String alphabet : List.of("aAbB", "eéèêÉë", "aä -Åb", "_,;:!?/.`^~'\"()[]{}@$*\\&#%+<=>|09az", "cçčćċsšşzżuůűūąağñn")) {
            List<String> words = new ArrayList<>();
            while (words.size() < Integer.getInteger("words", 25)) {
                words.add(random.ints(1 + random.nextInt(3), 0, alphabet.length()).mapToObj(i -> "" + alphabet.charAt(i)).reduce("", String::concat));
            }
            for (int strength = Collator.PRIMARY; strength <= Collator.TERTIARY; strength++) {
                collator.setStrength(strength);
                show("sorted", () -> words.stream().sorted(collator).toList());
            }
        }
        String apart = Normalizer.normalize("Crème brûlée, Łódź", Normalizer.Form.NFD);
        show("apart", () -> apart.length() + apart.replaceAll("\\p{M}", "") + Normalizer.normalize(apart, Normalizer.Form.NFC));
        show("blocks", () -> Normalizer.isNormalized(apart, Normalizer.Form.NFC));
        show("services", () -> ServiceLoader.load(Greeter.class).findFirst() + " " + ServiceLoader.load(Greeter.class));
    }
}
