// jdk: 17
// Pass by value: a method can change the object, but not the caller's variable.
import java.util.*;

public class PassingValues {
    static void change(int count, String label, List<String> basket) {
        count++;
        label += "!";
        basket.add("pear");
        basket = new ArrayList<>();
        basket.add("plum");
        System.out.println("inside: " + count + " " + label + " " + basket);
    }
    public static void main(String[] args) {
        int count = 1;
        String label = "fruit";
        List<String> basket = new ArrayList<>(List.of("apple"));
        change(count, label, basket);
        System.out.println("outside: " + count + " " + label + " " + basket);
    }
}
