// jdk: 17
// flags: -Xms128m -Xmx128m
// Long linked chains that are built, reversed and dropped.
public class Chains {
    static class Link {
        int value;
        Link next;
        Link(int value, Link next) { this.value = value; this.next = next; }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 12; round++) {
            Link head = null;
            for (int i = 0; i < 500000; i++) head = new Link(i, head);
            Link reversed = null;
            while (head != null) {
                Link next = head.next;
                head.next = reversed;
                reversed = head;
                head = next;
            }
            for (Link link = reversed; link != null; link = link.next) sum += link.value;
        }
        System.out.println(sum);
    }
}
