// jdk: 17
// Leaks: changing a key after insertion strands it inside a hash set.
import java.util.*;

public class LostKey {
    static class Seat {
        int number;
        Seat(int number) { this.number = number; }
        public int hashCode() { return number; }
        public boolean equals(Object o) { return o instanceof Seat s && s.number == number; }
        public String toString() { return "seat " + number; }
    }
    public static void main(String[] args) {
        Set<Seat> taken = new HashSet<>();
        Seat seat = new Seat(3);
        taken.add(seat);
        System.out.println("found before: " + taken.contains(seat));
        seat.number = 4;
        System.out.println("found after: " + taken.contains(seat));
        System.out.println("removed: " + taken.remove(seat) + ", set holds " + taken);
    }
}
