// jdk: 7 8 11 17 21 25
// Case, line ends and escapes in a regular expression.
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class PatternCorners {
    /** Prints where each pattern matches in the text. */
    static void search(String title, int flags, String text, String... patterns) {
        System.out.println(title);
        for (int i = 0; i < patterns.length; i++) {
            StringBuilder line = new StringBuilder("  " + i + ":");
            try {
                Matcher matcher = Pattern.compile(patterns[i], flags).matcher(text);
                while (matcher.find()) line.append(" " + matcher.start() + "-" + matcher.end());
            } catch (PatternSyntaxException e) {
                line.append(" " + e.getMessage().split("\n")[0]);
            }
            System.out.println(line);
        }
    }

    public static void main(String[] args) {
        String letters = "aAzZ_-\u00e9\u00c9kK\u212aiI\u0130\u0131";
        String[] cased = {
            "a", "\u00e9", "k", "i", "\\x41", "\\Qa\\E", "[a]", "[^a]", "[a-k]", "[Z-a]", "[\u00e0-\u00ff]", "[a-c-z]",
            "[a-z&&[^k]]", "\\w", "[\\W]", "(?-i)a", "(?-i:a)a", "(a)\\1", "(?<x>z)\\k<x>", "(?u)\u00e9", "(?-u)\u00e9",
        };
        search("exact case", 0, letters, cased);
        search("ASCII case", Pattern.CASE_INSENSITIVE, letters, cased);
        search("Unicode case", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE, letters, cased);
        search("literal", Pattern.CASE_INSENSITIVE | Pattern.LITERAL, letters, "z_", "\u00e9");
        search("inline case", 0, letters, "(?i)\u00e9", "(?iu)\u00e9", "(?i:z)_", "x(?i)y|z", "((?i)z)z", "(?iU)\u00e9");
        search("properties", Pattern.CASE_INSENSITIVE, "aA1\u00e9\u00c9", "\\p{Lower}", "\\P{Upper}", "\\p{Lu}", "\\p{IsLowercase}");
        search("Unicode classes", 0, "a\u00e9 \u0663\u2003", "(?U)\\w+", "(?U)\\d", "(?U)\\S+", "(?U)[\\s]", "(?U)\\b");

        String[] anchors = {"$", "\\Z", "(?m)^", "(?m)$", ".+", "(?d)$", "(?d)\\Z", "(?dm)^", "(?dm)$", "(?d).+"};
        String[] texts = {"", "a\r\n", "a\n\r", "\na\rb\r\nc\n\n", "a\205b\u2028c\u2029"};
        for (int i = 0; i < texts.length; i++) search("line ends " + i, 0, texts[i], anchors);

        search("escapes", 0, " 0\001\377\ud83d\ude00\177\u180e",
            "\\0400", "\\0377", "\\01", "\\cA", "[\\cA-\\cZ]", "\\c?", "\\uD83D\\uDE00", "[\\uD83D\\uDE00-\\uD83D\\uDE4F]",
            "\\x{1F600}", "\\x20\\u0030");
        search("faults", 0, "", "\\c", "\\08", "\\x2g", "\\u12g4", "\\u{41}", "(?z)a");
    }
}
