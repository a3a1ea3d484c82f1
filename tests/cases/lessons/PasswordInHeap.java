// jdk: 17
import java.util.*;
public class PasswordInHeap {
    public static void main(String[] args) {
        char[] pw = "s3cret".toCharArray(); String s = String.valueOf(pw);
        String token = Base64.getEncoder().encodeToString(s.getBytes());
        Arrays.fill(pw, '*');
        System.out.println(pw); System.out.println(s + " stays until collected, as does " + token);
    }
}
