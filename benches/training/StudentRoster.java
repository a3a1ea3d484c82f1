// jdk: 17
// Static and instance fields: one counter and roster for the class, one id per object.
import java.util.*;

public class StudentRoster {
    static class Student {
        static int nextId = 1;
        static final List<Student> ALL = new ArrayList<>();
        final int id = nextId++;
        final String name;
        Student(String name) { this.name = name; ALL.add(this); }
        public String toString() { return name + "#" + id; }
    }
    public static void main(String[] args) {
        Student ada = new Student("Ada");
        new Student("Alan");
        System.out.println("first: " + ada);
        ada = null;
        System.out.println("still reachable: " + Student.ALL);
        System.out.println("next id: " + Student.nextId);
    }
}
