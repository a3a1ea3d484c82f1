// jdk: 17
// Aliasing: an alias, a shallow copy and a deep copy of a map of lists.
import java.util.*;

public class ShallowCopies {
    public static void main(String[] args) {
        Map<String, List<Integer>> marks = new TreeMap<>();
        marks.put("maths", new ArrayList<>(List.of(70)));
        Map<String, List<Integer>> alias = marks;
        Map<String, List<Integer>> shallow = new TreeMap<>(marks);
        Map<String, List<Integer>> deep = new TreeMap<>();
        marks.forEach((subject, list) -> deep.put(subject, new ArrayList<>(list)));
        marks.get("maths").add(85);
        marks.put("art", List.of(90));
        System.out.println("alias: " + alias);
        System.out.println("shallow: " + shallow);
        System.out.println("deep: " + deep);
    }
}
