// jdk: 11 17 21 25
import java.io.*;
import java.math.BigDecimal;
import java.text.*;
import java.time.*;
import java.util.*;

public class ValuesAtTheirEdges {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    /** Sets fields of the last of January, from pairs of a field and its value. */
    static void calendar(boolean isLenient, int... pairs) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        calendar.setTimeInMillis(Instant.parse("2024-01-31T14:00:00Z").toEpochMilli());
        calendar.setLenient(isLenient);
        for (int i = 0; i < pairs.length; i += 2) calendar.set(pairs[i], pairs[i + 1]);
        show("calendar", calendar::toInstant);
    }

    public static void main(String[] args) {
        calendar(true, Calendar.MONTH, 1, Calendar.HOUR, 3, Calendar.DATE, 15);
        calendar(true, Calendar.MONTH, 1, Calendar.AM_PM, Calendar.AM, Calendar.DATE, 15);
        calendar(true, Calendar.HOUR, 12, Calendar.AM_PM, Calendar.PM);
        calendar(true, Calendar.DAY_OF_YEAR, 60, Calendar.YEAR, 2023);
        calendar(false, Calendar.DAY_OF_YEAR, 60);
        calendar(false, Calendar.DAY_OF_YEAR, 367);
        for (int field = Calendar.AM_PM; field <= Calendar.MILLISECOND; field++) calendar(false, field, -5);

        for (int before = 1020; before < 1024; before++) {
            String padding = "a".repeat(before);
            show("find", () -> new Scanner(padding + "12.34 z").findWithinHorizon("\\d+(\\.\\d+)?", 0));
            show("skip", () -> new Scanner(padding + "<-->z").skip("a+(<-->)?").next());
            show("delimiter", () -> new Scanner(padding + ",-->z").useDelimiter(",(-->)?").tokens().skip(1).findFirst());
        }
        show("line", () -> new Scanner("a\u2028b\nc").nextLine() + new Scanner("a\u0085b").nextLine());

        show("power", () -> new BigDecimal("1E+3").pow(999_999_999));
        show("product", () -> new BigDecimal("1E-2000000000").multiply(new BigDecimal("1E-2000000000")));
        show("dates", () -> Arrays.toString(LocalDate.of(2020, 1, 1).datesUntil(LocalDate.MAX).limit(2).toArray()));
        for (String text : List.of("PT99999999999999999999S", "P999999999999999999D", "PT1M9223372036854775807S", "PT-0.5S", "PT-61.25S")) {
            show("duration", () -> Duration.parse(text));
        }
        show("period", () -> Period.parse("P9999999999Y"));
        show("least", () -> Duration.ofSeconds(Long.MIN_VALUE) + " " + Duration.ofNanos(Long.MIN_VALUE).toNanos());
        show("least", () -> Instant.ofEpochMilli(Long.MIN_VALUE).toEpochMilli() + " " + Instant.ofEpochSecond(0, -1).toEpochMilli());
        show("collator", () -> Collator.getInstance().equals(Collator.getInstance()));
        String apart = Normalizer.normalize("\u0418\u0439\u0451 \u4E2D\u00E9", Normalizer.Form.NFD);
        show("normal", () -> Arrays.toString(apart.chars().toArray()) + Normalizer.normalize(apart, Normalizer.Form.NFC).length());
        show("tokens", () -> {
            StreamTokenizer tokens = new StreamTokenizer(new StringReader("1.5.25 /* a\n**/ -.5 7. -x"));
            tokens.slashStarComments(true);
            List<String> all = new ArrayList<>();
            while (tokens.nextToken() != StreamTokenizer.TT_EOF) all.add(tokens.toString());
            return all;
        });
    }
}
