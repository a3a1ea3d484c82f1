// Shows that small boxed integers are shared, while larger ones are separate heap objects.
import java.util.ArrayList;
import java.util.List;

public class BoxedScores {
    public static void main(String[] args) {
        List<Integer> first = new ArrayList<>();
        List<Integer> second = new ArrayList<>();
        for (int score = 126; score <= 129; score++) {
            first.add(score);
            second.add(score);
        }
        for (int i = 0; i < first.size(); i++) {
            Integer a = first.get(i);
            Integer b = second.get(i);
            System.out.printf("%d: same object %b, equal %b%n", a, a == b, a.equals(b));
        }

        Integer total = 500;
        Integer before = total;
        total++;
        System.out.println("++ made a new box: " + before + " and " + total);
    }
}
