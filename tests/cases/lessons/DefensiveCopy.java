// jdk: 8
import java.awt.Point;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Date;

// Java is always pass-by-value: mutable versus immutable arguments.
public class DefensiveCopy {
    static void tamper(Point p, Date d, LocalDate day, BigDecimal price) {
        p.translate(5, 5);
        p = new Point(-1, -1);
        d.setTime(d.getTime() + 1000);
        day = day.plusDays(30);
        price = price.multiply(BigDecimal.TEN);
        System.out.println("inside: " + p + " " + day + " " + price);
    }

    public static void main(String[] args) {
        Point p = new Point(1, 2);
        Date d = new Date(0L);
        Date copy = (Date) d.clone();
        LocalDate day = LocalDate.of(2020, 2, 14);
        BigDecimal price = new BigDecimal("19.90");
        tamper(p, d, day, price);
        System.out.println("after: " + p + " " + day + " " + price);
        System.out.println("date changed: " + d.after(copy));
    }
}
