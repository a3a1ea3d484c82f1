// Shows regular expressions with groups picking apart log lines.
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class RegexLogScan {
    static final Pattern LINE = Pattern.compile("(GET|POST) /(\\w+)/(\\d+) status=(\\d{3}) time=(\\d+)ms");

    public static void main(String[] args) {
        String[] areas = {"users", "orders", "products"};
        long checksum = 0;
        for (int i = 0; i < 15_000; i++) {
            String line = "[web] " + (i % 4 == 0 ? "POST" : "GET") + " /" + areas[i % 3] + "/" + i
                    + " status=" + (i % 17 == 0 ? 404 : 200) + " time=" + i % 900 + "ms";
            Matcher m = LINE.matcher(line);
            if (m.find() && m.group(4).equals("200")) {
                checksum += m.group(2).length() + Integer.parseInt(m.group(5));
            }
        }
        System.out.println(checksum);
    }
}
