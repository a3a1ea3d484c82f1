// jdk: 8
import java.util.*;
public class DispatchTables {
    static abstract class Human { static String kind() { return "人"; } String say() { return "human"; } }
    static class Man extends Human { static String kind() { return "男"; } String say() { return "man"; } }
    static void hi(Human h) { System.out.println("guy"); } static void hi(Man m) { System.out.println("gentleman"); }
    static void p(long x) { System.out.println("long"); } static void p(Character c) { System.out.println("Character"); } static void p(char... c) { System.out.println("varargs"); }
    public static void main(String[] args) { Human h = new Man(); hi(h); hi((Man) h); p('a'); p(); System.out.println(h.kind() + h.say()); h = null; System.out.println(h.kind()); }
}
