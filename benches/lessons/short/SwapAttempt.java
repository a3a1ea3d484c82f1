// Shows that Java passes references by value: a method can change an object, not a variable.
public class SwapAttempt {
    static class Cup {
        String drink;

        Cup(String drink) {
            this.drink = drink;
        }
    }

    static void swapCups(Cup a, Cup b) {
        Cup held = a;
        a = b;
        b = held;
    }

    static void swapDrinks(Cup a, Cup b) {
        String held = a.drink;
        a.drink = b.drink;
        b.drink = held;
    }

    public static void main(String[] args) {
        Cup left = new Cup("tea");
        Cup right = new Cup("coffee");
        swapCups(left, right);
        System.out.println("after swapCups: " + left.drink + ", " + right.drink);
        swapDrinks(left, right);
        System.out.println("after swapDrinks: " + left.drink + ", " + right.drink);
    }
}
