// jdk: 17
import java.util.StringJoiner;

public class PoolQuiz {
    enum Color { RED }
    static int n;

    static void ask(String q, boolean a) {
        System.out.println("%2d. %s %s %b".formatted(++n, q, ".".repeat(30 - q.length()), a));
    }

    public static void main(String[] args) {
        final String he = "he";
        String s = "hello";
        ask("constant", he + "llo" == s);
        ask("text block", """
                hello""" == s);
        ask("substring(0)", s.substring(0) == s);
        ask("strip", s.strip() == s);
        ask("toLowerCase", s.toLowerCase() == s);
        ask("plus empty", s + "" == s);
        ask("concat empty", s.concat("") == s);
        ask("split", s.split(",")[0] == s);
        ask("replaceAll", s.replaceAll("\\d+", "") == s);
        ask("joiner", new StringJoiner("").add(s).toString() == s);
        ask("enum name", Color.RED.name() == "RED");
        ask("valueOf(true)", String.valueOf(true) == "true");
        ask("class name", PoolQuiz.class.getName() == "PoolQuiz");
    }
}
