// jdk: 8
import java.util.*;
// Effective Java, Item 50
public class DefensivePeriod {
    private final Date start, end;
    DefensivePeriod(Date s, Date e) { start = new Date(s.getTime()); end = e; }
    public static void main(String[] args) {
        Date s = new Date(1000L), e = new Date(5000L);
        DefensivePeriod p = new DefensivePeriod(s, e);
        s.setTime(0); e.setTime(1);
        System.out.println(p.start.getTime() + " " + p.end.getTime() + " " + p.end.before(p.start));
    }
}
