import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Registry {
    static class Student {
        final String name;
        Student(String name) { this.name = name; }
        @Override public String toString() { return "Student " + name; }
    }

    public static void main(String[] args) {
        Map<Integer, List<Student>> byYear = new HashMap<>();
        for (int i = 0; i < 6; i++) {
            if (!byYear.containsKey(i % 2)) byYear.put(i % 2, new ArrayList<>());
            byYear.get(i % 2).add(new Student("no. " + i));
        }
        for (Map.Entry<Integer, List<Student>> entry : byYear.entrySet()) {
            System.out.println(entry.getKey() + ": " + entry.getValue());
        }
    }
}
