// jdk: 25
import java.time.LocalDate;
import java.util.*;
public class ShallowRecords {
    record Team(String name, List<String> members, LocalDate founded) {}
    record Safe(List<String> members) { Safe { members = List.copyOf(members); } }
    public static void main(String[] args) {
        var names = new ArrayList<>(List.of("Ada", "Linus"));
        var t = new Team("core", names, LocalDate.of(2020, 1, 31));
        var s = new Safe(names);
        names.addFirst("Eve");
        t.founded().plusDays(1);
        System.out.println(t + "\n" + s + " " + t.founded().plusMonths(1));
        if (t instanceof Team(var n, var m, _)) System.out.println(n + " " + (m == names));
    }
}
