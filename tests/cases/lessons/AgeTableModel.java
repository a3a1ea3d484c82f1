// jdk: 8
import java.util.*;
public class AgeTableModel {
    static class Obj { String name; int age; Obj(String n) { name = n; } public String toString() { return name + "(" + age + ")"; } }
    public static void main(String[] args) {
        List<Obj> from = new ArrayList<>(), old = new Vector<>(); Random r = new Random(2020);
        for (int gc = 1; gc <= 5; gc++) {
            from.add(new Obj("对象" + (char) ('A' + gc))); List<Obj> to = new ArrayList<>();
            for (Obj o : from) if (r.nextDouble() < .85) (++o.age > 2 ? old : to).add(o);
            from = to; System.out.println(String.format("第%02d次 S=%-20s Old=%s", gc, from, old));
        }
    }
}
