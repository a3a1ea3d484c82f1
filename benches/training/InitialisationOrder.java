// jdk: 17
// Class initialisation: what triggers it, and the order of static and instance steps.
public class InitialisationOrder {
    static class Parent {
        static { System.out.println("Parent static"); }
        Parent() { System.out.println("Parent constructor sees " + size()); }
        int size() { return -1; }
    }
    static class Child extends Parent {
        static final int LIMIT = 10;
        static { System.out.println("Child static"); }
        int size = 5;
        Child() { System.out.println("Child constructor sees " + size()); }
        int size() { return size; }
    }
    public static void main(String[] args) {
        Child[] children = new Child[2];
        System.out.println("nothing initialised yet, limit " + Child.LIMIT);
        children[0] = new Child();
        children[1] = new Child();
    }
}
