// jdk: 17 21 25
public class EscapesAndIndents {
    public static void main(String[] args) {
        for (String text : new String[] {"", "a\\tb\\s\\\\\\'\\\"", "\\b\\f\\n\\r", "\\0\\101\\477\\1011", "a\\\nb\\\r\nc", "\\q", "end\\"}) {
            try {
                System.out.println(text.translateEscapes().chars().boxed().toList());
            } catch (IllegalArgumentException invalid) {
                System.out.println(invalid.getMessage().replace("\0", "NUL"));
            }
        }
        for (String text : new String[] {"", "  a  ", "  a\n    b \r\n\n   ", "   a\n ", "  a\n  b\n", " \t\n  a", "  "}) {
            System.out.println("[" + text.stripIndent().replace('\n', '|') + "]");
        }
    }
}
