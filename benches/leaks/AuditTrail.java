// flags: -Xmx128m
// Leak: every payment is added to a static ArrayList that nobody ever clears.
import java.util.ArrayList;
import java.util.List;

public class AuditTrail {
    record Payment(long id, int cents) { }

    static final List<Payment> HISTORY = new ArrayList<>();

    static void pay(long id) {
        HISTORY.add(new Payment(id, (int) (id % 5000)));
    }

    public static void main(String[] args) {
        for (long id = 0; ; id++) {
            pay(id);
        }
    }
}
