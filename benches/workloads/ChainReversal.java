// jdk: 17
// flags: -Xms64m -Xmx64m
// Linked chain: a long singly linked list is reversed, walked and partly replaced.
public class ChainReversal {
    static class Node {
        final int value;
        Node next;
        Node(int value, Node next) { this.value = value; this.next = next; }
    }
    static Node reverse(Node head) {
        Node done = null;
        while (head != null) {
            Node rest = head.next;
            head.next = done;
            done = head;
            head = rest;
        }
        return done;
    }
    public static void main(String[] args) {
        Node head = null;
        for (int i = 0; i < 250_000; i++) head = new Node(i, head);
        long check = 0;
        for (int round = 0; round < 48; round++) {
            head = reverse(head);
            for (Node n = head; n.next != null; n = n.next) {
                check = check * 3 + n.value;
                if (n.value % 5 == 0) n.next = new Node(n.next.value + round, n.next.next);
            }
        }
        System.out.println("check " + check);
    }
}
