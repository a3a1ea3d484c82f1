// Shows that objects in a cycle are collected once no root leads to any of them.
import java.lang.ref.WeakReference;

public class UnreachableRing {
    static class Node {
        Node next;
    }

    static Node buildRing(int size) {
        Node head = new Node();
        Node tail = head;
        for (int i = 1; i < size; i++) {
            tail.next = new Node();
            tail = tail.next;
        }
        tail.next = head;
        return head;
    }

    public static void main(String[] args) {
        Node ring = buildRing(4);
        WeakReference<Node> watcher = new WeakReference<>(ring.next);

        System.gc();
        System.out.println("alive with a root: " + (watcher.get() == ring.next));

        ring = null;
        System.gc();
        System.out.println("alive without a root: " + (watcher.get() != null));
    }
}
