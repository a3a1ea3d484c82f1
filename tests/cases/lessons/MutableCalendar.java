// jdk: 8
import java.util.*;
public class MutableCalendar {
    static void nextMonth(Calendar c) { c.add(Calendar.MONTH, 1); }
    public static void main(String[] args) {
        Calendar due = new GregorianCalendar(2019, Calendar.JANUARY, 31), alias = due, copy = (Calendar) due.clone();
        nextMonth(alias);
        System.out.println(due.get(Calendar.MONTH) + "/" + due.get(Calendar.DAY_OF_MONTH) + " " + copy.get(Calendar.MONTH));
    }
}
