// jdk: 8
import java.util.*;
public class StackLeakItem7 {
    private Object[] elements = new Object[2]; private int size;
    void push(Object e) { if (elements.length == size) elements = Arrays.copyOf(elements, 2 * size + 1); elements[size++] = e; }
    Object pop() { if (size == 0) throw new EmptyStackException(); return elements[--size]; }
    public static void main(String[] args) {
        StackLeakItem7 s = new StackLeakItem7();
        for (char c = 'a'; c < 'e'; c++) s.push(c);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("still held: " + Arrays.toString(s.elements))));
        while (true) System.out.println(s.pop());
    }
}
