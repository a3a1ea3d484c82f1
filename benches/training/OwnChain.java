// flags: -Xmx128m
// A chain of the program's own objects that outgrows the heap.
import java.util.*;

public class OwnChain {
    record Link(int value, Link next) {}

    static Link head;

    public static void main(String[] args) {
        for (int n = 0; ; n++) head = new Link(n, head);
    }
}
