// Shows sorting records with chained comparators.
import java.util.*;

public class SortStudents {
    record Student(int id, String name, int year, int score) {}

    public static void main(String[] args) {
        Random random = new Random(11);
        List<Student> students = new ArrayList<>();
        for (int id = 0; id < 40_000; id++) {
            students.add(new Student(id, "S" + random.nextInt(9999), random.nextInt(4), random.nextInt(101)));
        }
        students.sort(Comparator.comparingInt(Student::year)
                .thenComparing(Comparator.comparingInt(Student::score).reversed())
                .thenComparing(Student::name));
        int checksum = 0;
        for (Student student : students) checksum = checksum * 31 + student.id();
        System.out.println(checksum);
    }
}
