// jdk: 8 25
// flags: -Djava.util.Arrays.useLegacyMergeSort=true
// The property that is given as the cure for a broken comparator brings the old sort back.
import java.util.*;

public class LegacySortNeverObjects {
    static long trail;

    public static void main(String[] args) {
        Random random = new Random(3);
        for (int round = 0; round < 12; round++) {
            Integer[] marks = new Integer[20 + random.nextInt(round < 30 ? 200 : 1500)];
            int spread = 2 + random.nextInt(round % 2 == 0 ? 12 : 900), stretch = 1 + random.nextInt(90);
            for (int i = 0; i < marks.length; i++) marks[i] = round % 3 == 0 ? random.nextInt(spread) : i % stretch * spread / stretch + random.nextInt(2);
            final int fault = round % 4;
            trail = 0;
            String outcome = "sorted";
            try {
                Arrays.sort(marks, new Comparator<Integer>() {
                    public int compare(Integer a, Integer b) {
                        trail = trail * 31 + a * 1009 + b;
                        if (fault == 1) return a > b ? 1 : -1;
                        return fault == 2 && Math.abs(a - b) < 3 ? 0 : a.compareTo(b);
                    }
                });
            } catch (IllegalArgumentException e) {
                outcome = e.getMessage();
            }
            System.out.println(marks.length + " " + outcome + " " + trail + " " + Arrays.hashCode(marks));
        }
    }
}
