// Filters, groups and sums exam results with streams and lambdas.
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class GradeStreams {
    static final int STUDENTS = 44000;
    static final List<String> COURSES = List.of("Art", "Biology", "History", "Maths");

    record Result(String course, int score) {}

    public static void main(String[] args) {
        List<Result> results = IntStream.range(0, STUDENTS)
                .mapToObj(id -> new Result(COURSES.get(id % 4), id * 37 % 101))
                .toList();
        Map<String, Integer> totals = new TreeMap<>();
        for (int bonus = 0; bonus < 40; bonus++) {
            int extra = bonus;
            Map<String, Integer> points = results.stream()
                    .map(result -> new Result(result.course(), result.score() + extra))
                    .filter(result -> result.score() >= 60)
                    .collect(Collectors.groupingBy(
                            Result::course, Collectors.summingInt(Result::score)));
            points.forEach((course, sum) -> totals.merge(course, sum, Integer::sum));
        }
        System.out.println(totals);
    }
}
