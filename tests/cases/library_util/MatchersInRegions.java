// jdk: 21 25
import java.util.*;
import java.util.regex.*;

public class MatchersInRegions {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    public static void main(String[] args) {
        Pattern pair = Pattern.compile("(?<key>\\w+)=(?<value>\\d+)?");
        Matcher matcher = pair.matcher("a=1 bb= ccc=33");
        List<MatchResult> all = matcher.results().toList();
        show("results", () -> all.stream().map(it -> it.group("key") + it.start() + it.group(2) + it.end("value")).toList() + " " + matcher.hasMatch());
        show("names", () -> new TreeMap<>(pair.namedGroups()));
        show("unknown", () -> all.get(0).group("other"));
        show("region", () -> matcher.region(5, 13).lookingAt() + " " + matcher + matcher.find() + matcher.start(2) + matcher.group() + matcher.find());
        show("anchors", () -> Pattern.compile("^b+$").matcher("abbc").region(1, 3).find());
        show("outside", () -> matcher.region(3, 2));
        show("switch", () -> matcher.reset().find() && matcher.usePattern(Pattern.compile("\\d+")).find() ? matcher.group() : null);
        show("first", () -> matcher.replaceFirst(it -> "<$0>") + matcher.replaceFirst("#") + matcher.find() + matcher.group() + matcher.replaceAll("") + matcher.find());
        for (int limit : new int[] {-1, 0, 2}) show("split", () -> Arrays.toString(Pattern.compile(":+").splitWithDelimiters(":a::b:", limit)));
        show("lines", () -> Pattern.compile("a.b", Pattern.UNIX_LINES).matcher("a\rb").matches() + " " + Pattern.compile("\\w", Pattern.UNICODE_CHARACTER_CLASS).matcher("é").matches());
        show("java classes", () -> "aÉ 1\u00a0\u2003".replaceAll("\\p{javaWhitespace}", "_").replaceAll("\\p{javaUpperCase}|\\P{javaLetterOrDigit}", "#"));
        for (String bad : List.of("a(b", "*a", "[b-a]", "a{3,2}")) {
            try {
                Pattern.compile(bad);
            } catch (PatternSyntaxException failure) {
                show("bad", () -> failure.getDescription() + "|" + failure.getIndex() + "|" + failure.getPattern());
            }
        }
        show("own", () -> new PatternSyntaxException("Odd", "abc", 1).getMessage());
    }
}
