// Shows that a static field exists once per class and an instance field once per object.
public class TicketCounter {
    static class Ticket {
        static int issued;
        static Ticket latest;

        final int number;
        final String holder;

        Ticket(String holder) {
            this.holder = holder;
            number = ++issued;
            latest = this;
        }
    }

    public static void main(String[] args) {
        Ticket first = new Ticket("Amara");
        Ticket second = new Ticket("Bruno");
        new Ticket("Chen");

        System.out.println(first.holder + " has number " + first.number);
        System.out.println(second.holder + " has number " + second.number);
        System.out.println("tickets issued: " + Ticket.issued);
        System.out.println("reachable only through the class: " + Ticket.latest.holder);
    }
}
