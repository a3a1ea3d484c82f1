// Strings: formatting, regular expressions and scanning.
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class HarbourLog {
    static final String LOG = """
            06:10 Marigold landed 120.5 kg of herring
            06:45 Tern landed 48 kg of crab
            fog until eight
            09:05 Marigold LANDED 1310.25 kg of mackerel
            """;

    static final Pattern ENTRY = Pattern.compile(
            "^(\\d\\d):(\\d\\d) (?<boat>\\p{Alpha}+) landed (?<kg>[\\d.]+) kg of (\\w+)$",
            Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

    record Landing(int minute, String boat, double kg, String fish) { }

    static List<Landing> parse() {
        List<Landing> landings = new ArrayList<>();
        Matcher m = ENTRY.matcher(LOG);
        while (m.find()) {
            System.out.println("match at " + m.start() + "-" + m.end());
            int minute = Integer.parseInt(m.group(1)) * 60 + Integer.parseInt(m.group(2));
            landings.add(new Landing(minute, m.group("boat"),
                    Double.parseDouble(m.group("kg")), m.group(5)));
        }
        return landings;
    }

    static String table(List<Landing> landings) {
        StringBuilder text = new StringBuilder();
        try (Formatter f = new Formatter(text, Locale.US)) {
            f.format("%-10s %-6s %10s %5s%n", "Boat", "Fish", "Kg", "Min");
            double total = 0;
            for (Landing l : landings) {
                f.format("%-10S %-6.5s %,10.2f %05d%n", l.boat(), l.fish(), l.kg(), l.minute());
                total += l.kg();
            }
            f.format("%s%n%28.3e", "-".repeat(34), total);
        }
        return text.toString();
    }

    static String shortenNumbers(String line) {
        Matcher m = Pattern.compile("\\d+\\.\\d+").matcher(line);
        StringBuilder result = new StringBuilder();
        while (m.find()) {
            m.appendReplacement(result, "~" + Math.round(Double.parseDouble(m.group())));
        }
        return m.appendTail(result).toString();
    }

    public static void main(String[] args) {
        System.out.println(table(parse()));
        String first = LOG.lines().findFirst().orElseThrow();
        System.out.println(shortenNumbers(first));
        System.out.println(first.replaceAll("(\\d+):(\\d+)", "$2 past $1"));
        System.out.println(Arrays.toString(first.split("\\s+", 3)));
        System.out.println(Pattern.compile("\\b[A-Z][a-z]+").matcher(LOG).results()
                .map(MatchResult::group).distinct().toList());
        System.out.println(new StringTokenizer(LOG).countTokens() + " tokens");

        try (Scanner tides = new Scanner("high, 4.2, low, 0.7, slack")) {
            tides.useDelimiter(",\\s*").useLocale(Locale.US);
            while (tides.hasNext()) {
                if (tides.hasNextDouble()) {
                    System.out.println("  " + tides.nextDouble() + " m");
                } else {
                    System.out.println(tides.next());
                }
            }
        }
    }
}
