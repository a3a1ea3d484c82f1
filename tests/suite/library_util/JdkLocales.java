import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.text.*;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.format.TextStyle;
import java.util.*;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Prints library/jdk-locales.txt. Its arguments are releases, each followed by its launcher, the oldest first.
 * Without any, it prints what the JDK that runs it does in each locale.
 */
public class JdkLocales {
    /** Each after the one that it falls back on: a country on its language, and a language on English. */
    static final String[] LOCALES = ("en - en_US en_GB en_CA en_AU en_IN de de_DE de_CH fr fr_FR fr_CA it it_IT es es_ES es_MX"
            + " pt pt_BR nl nl_NL ja ja_JP zh zh_CN zh_TW ko ko_KR").split(" ");
    static final String[] LANGUAGES = "en de fr it es pt ja zh ko hi nl ru".split(" ");
    static final String[] COUNTRIES = "US GB CA AU DE FR IT ES BR JP CN KR IN MX CH NL TW".split(" ");
    static final String[] CURRENCIES = "USD EUR GBP JPY CNY CAD AUD BRL KRW INR MXN CHF TWD".split(" ");
    static final String[] ZONES = "UTC America/New_York Europe/London Europe/Paris Asia/Tokyo".split(" ");
    static final String[] ENGLISH_ZONES = ("GMT America/Chicago America/Denver America/Phoenix America/Los_Angeles America/Anchorage"
            + " Pacific/Honolulu America/Sao_Paulo Europe/Lisbon Europe/Athens Europe/Moscow Africa/Johannesburg Asia/Dubai Asia/Kolkata"
            + " Asia/Kathmandu Asia/Singapore Asia/Hong_Kong Asia/Shanghai Asia/Seoul Australia/Sydney Pacific/Auckland").split(" ");

    static PrintStream out;

    public static void main(String[] args) throws Exception {
        out = new PrintStream(System.out, true, "UTF-8");
        if (args.length > 0) merge(args);
        else for (String name : LOCALES) describe(name);
    }

    /** A line holds up to the release that it names. */
    static void merge(String[] args) throws Exception {
        Map<String, Map<String, Map<String, String>>> table = new LinkedHashMap<>();
        for (int i = 0; i < args.length; i += 2) {
            Process jdk = new ProcessBuilder(args[i + 1], "-cp", System.getProperty("java.class.path"), "JdkLocales").start();
            BufferedReader lines = new BufferedReader(new InputStreamReader(jdk.getInputStream(), "UTF-8"));
            for (String line; (line = lines.readLine()) != null; ) {
                String[] words = line.split(" ", 3);
                Map<String, String> releases = table.computeIfAbsent(words[0], any -> new TreeMap<>())
                        .computeIfAbsent(words[1], any -> new LinkedHashMap<>());
                releases.put(args[i], words[2]);
            }
            if (jdk.waitFor() != 0) throw new AssertionError("JDK " + args[i] + " failed");
        }
        table.forEach((locale, keys) -> {
            out.println(locale);
            Map<String, Map<String, String>> parent = table.get(locale.contains("_") ? locale.substring(0, 2) : "en");
            keys.forEach((key, byRelease) -> {
                if (keys != parent && byRelease.equals(parent.get(key))) return;
                List<String> releases = new ArrayList<>(byRelease.keySet());
                for (int i = 0; i < releases.size(); i++) {
                    String value = byRelease.get(releases.get(i));
                    boolean goesOn = i + 1 < releases.size() && value.equals(byRelease.get(releases.get(i + 1)));
                    if (!goesOn) out.println("\t" + key + " " + releases.get(i) + " " + value);
                }
            });
        });
    }

    static void describe(String name) throws Exception {
        String[] parts = (name.replace("-", "") + "_").split("_", -1);
        Locale locale = new Locale(parts[0], parts[1]);
        Map<String, List<?>> facts = new HashMap<>();
        DecimalFormatSymbols signs = DecimalFormatSymbols.getInstance(locale);
        facts.put("signs", Arrays.asList(signs.getDecimalSeparator(), signs.getGroupingSeparator(), signs.getNaN()));
        facts.put("numbers", each(new NumberFormat[] {NumberFormat.getInstance(locale), NumberFormat.getCurrencyInstance(locale),
                NumberFormat.getPercentInstance(locale)}, it -> ((DecimalFormat) it).toPattern()));
        facts.put("currencies", each(CURRENCIES, it -> Currency.getInstance(it).getSymbol(locale).replace(it, "")));
        if (parts[0].equals("en")) facts.put("currency-names", each(CURRENCIES, it -> Currency.getInstance(it).getDisplayName(locale)));
        facts.put("languages", each(LANGUAGES, it -> new Locale(it).getDisplayLanguage(locale)));
        facts.put("countries", each(COUNTRIES, it -> new Locale("", it).getDisplayCountry(locale)));
        for (TextStyle style : new TextStyle[] {TextStyle.FULL, TextStyle.SHORT, TextStyle.NARROW}) {
            String length = style.name().toLowerCase();
            facts.put(length + "-months", each(Month.values(), it -> it.getDisplayName(style, locale)));
            facts.put(length + "-days", each(DayOfWeek.values(), it -> it.getDisplayName(style, locale)));
        }
        DateFormatSymbols words = DateFormatSymbols.getInstance(locale);
        facts.put("halves", Arrays.asList(words.getAmPmStrings()));
        facts.put("eras", Arrays.asList(words.getEras()));
        facts.put("dates", each(FormatStyle.values(), it -> pattern(it, null, locale)));
        facts.put("times", each(FormatStyle.values(), it -> pattern(null, it, locale)));
        facts.put("joints", each(FormatStyle.values(), it -> pattern(it, it, locale)
                .replace(pattern(it, null, locale), "{1}").replace(pattern(null, it, locale), "{0}")));
        Calendar calendar = Calendar.getInstance(locale);
        facts.put("weeks", Arrays.asList(calendar.getFirstDayOfWeek(), calendar.getMinimalDaysInFirstWeek()));
        for (String zone : ZONES) facts.put("zone-" + zone, zoneNames(zone, locale));
        for (String zone : name.equals("en") ? ENGLISH_ZONES : new String[0]) facts.put("english-zone-" + zone, zoneNames(zone, locale));
        describeCompactNumbers(locale, facts);
        facts.forEach((key, values) ->
                out.println(name + " " + key + " " + values.stream().map(String::valueOf).collect(Collectors.joining("|"))));
    }

    /** One and two times each power of ten from 1,000, since some words have a plural. */
    static void describeCompactNumbers(Locale locale, Map<String, List<?>> facts) throws Exception {
        for (Class<?> styles : NumberFormat.class.getClasses()) {
            if (!styles.getSimpleName().equals("Style")) continue;
            for (Object style : styles.getEnumConstants()) {
                Object format = NumberFormat.class.getMethod("getCompactNumberInstance", Locale.class, styles).invoke(null, locale, style);
                List<String> forms = new ArrayList<>();
                for (long power = 1000; power <= 100_000_000_000_000L; power *= 10) {
                    String one = ((Format) format).format(power), two = ((Format) format).format(2 * power);
                    forms.add(one.equals(two.replace('2', '1')) ? two : two + "/" + one);
                }
                facts.put(style.toString().toLowerCase() + "-compact", forms);
            }
        }
    }

    /** Short and long, in winter and then in summer. */
    static List<String> zoneNames(String id, Locale locale) {
        TimeZone zone = TimeZone.getTimeZone(id);
        Integer[] indexes = zone.useDaylightTime() ? new Integer[] {0, 1, 2, 3} : new Integer[] {0, 1};
        return each(indexes, it -> zone.getDisplayName(it >= 2, it % 2, locale));
    }

    static String pattern(FormatStyle date, FormatStyle time, Locale locale) {
        return DateTimeFormatterBuilder.getLocalizedDateTimePattern(date, time, IsoChronology.INSTANCE, locale);
    }

    static <T> List<String> each(T[] items, Function<T, String> text) {
        return Arrays.stream(items).map(text).collect(Collectors.toList());
    }
}
