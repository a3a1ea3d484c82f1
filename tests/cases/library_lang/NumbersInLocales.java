// jdk: 11 17 21 25
import java.math.*;
import java.text.*;
import java.util.*;
import java.util.concurrent.Callable;

public class NumbersInLocales {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static class Words extends ListResourceBundle {
        protected Object[][] getContents() { return new Object[][] {{"hello", "Hello"}, {"open", "Open"}, {"count", 3}}; }
    }

    public static class Words_fr extends ListResourceBundle {
        protected Object[][] getContents() { return new Object[][] {{"hello", "Bonjour"}}; }
    }

    static class Stock implements Formattable {
        public void formatTo(Formatter out, int flags, int width, int precision) { out.format("<%d %d %d %s>", flags, width, precision, out.locale()); }
    }

    public static void main(String[] args) throws Exception {
        for (Locale locale : new Locale[] {Locale.US, Locale.UK, Locale.GERMANY, Locale.FRANCE, Locale.ITALY, Locale.CANADA, Locale.CANADA_FRENCH,
                Locale.JAPAN, Locale.CHINA, Locale.GERMAN, Locale.ROOT, new Locale("es", "ES"), new Locale("PT", "br"),
                Locale.TAIWAN, new Locale("de", "CH"), new Locale("en", "IN"), new Locale("nl", "NL")}) {
            show(() -> locale + " " + locale.toLanguageTag() + " " + locale.hashCode() + " " + locale.getISO3Language() + locale.getISO3Country() + " "
                    + java.time.Month.MAY.getDisplayName(java.time.format.TextStyle.FULL_STANDALONE, locale) + " "
                    + locale.getDisplayName() + " " + Locale.UK.getDisplayName(locale) + " "
                    + NumberFormat.getInstance(locale).format(-1234567.8915) + " " + NumberFormat.getCurrencyInstance(locale).format(-1234.565) + " "
                    + NumberFormat.getPercentInstance(locale).format(0.125) + " " + NumberFormat.getInstance(locale).parse("1.234,5 6") + " "
                    + String.format(locale, "%,.2f %,d %e %s", 12345.678, 1000000, 1.5, 1.5));
        }
        for (String pattern : new String[] {"###,###,###.0", "000,000.000", "$#,##0.00;(#)", "#.##", ".##", "#.", "0.###E0", "##0.##E00", "00.0E0", "#%", "'#'# 'o''c'",
                "\u00a4\u00a4 #", "Balance: #0.0#", "0#", "#.#0", "0.0.0"}) {
            show(() -> {
                DecimalFormat format = new DecimalFormat(pattern);
                return format.format(1234.567) + " " + format.format(-0.00456) + " " + format.format(0) + " " + format.format(new BigDecimal("99999.995"))
                        + " " + (pattern.contains("'") ? "" : format.toPattern());
            });
        }
        for (String text : new String[] {"40.45", "1,000", "12abc", "x1", "-0", "1E3", "-.5", "3.0", "99999999999999999999", ""}) {
            show(() -> NumberFormat.getInstance().parse(text) + " " + NumberFormat.getIntegerInstance().parse(text).getClass());
        }
        show(() -> NumberFormat.getCurrencyInstance().parse("$92,807.99") + " " + NumberFormat.getPercentInstance().parse("12.5%"));
        show(() -> NumberFormat.getCurrencyInstance().parse("92.99"));
        NumberFormat money = NumberFormat.getCurrencyInstance();
        money.setCurrency(Currency.getInstance(Locale.JAPAN));
        show(() -> money.format(5) + " " + money.getCurrency().getDisplayName() + " " + Currency.getInstance("EUR").getSymbol(Locale.GERMANY));
        for (String pattern : new String[] {"{1} and {0}, {5} '{0}' it''s", "{0,number,#.0} {0,number,percent} {0,number,currency} {0,number,integer}",
                "{0,choice,0#none|1#one|1<{0,number,integer} {1}s}", "{2,date,long} {2,time,HH:mm} {2}", "{x}", "{0", "{0,thing}", "{1,number}"}) {
            show(() -> MessageFormat.format(pattern, 1234.5, "cat", new Date(0)));
        }
        ResourceBundle words = ResourceBundle.getBundle("NumbersInLocales$Words", Locale.CANADA_FRENCH);
        show(() -> words.getString("hello") + " " + words.getString("open") + " " + words.getLocale() + " " + words.keySet() + Collections.list(words.getKeys()));
        show(() -> words.getString("shut"));
        show(() -> ResourceBundle.getBundle("Nothing", Locale.ITALY));
        show(() -> new Locale.Builder().setRegion("US").setLanguage("en").build() == Locale.US);
        show(() -> new Locale.Builder().setRegion("USA"));
        show(() -> new Locale("a", "b", "c") + " " + new Locale("a", "b", "c").hashCode());
        show(() -> String.format("%s %-#8.2S %d", new Stock(), new Stock(), 5) + "title".toUpperCase(new Locale("tr")));
        show(() -> String.format("%#s", "plain"));
        Locale.setDefault(Locale.FRANCE);
        show(() -> ResourceBundle.getBundle("NumbersInLocales$Words", Locale.ITALY).getString("hello") + String.format(" %.1f ", 1.5) + new DecimalFormat("0.0").format(2));
        Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY);
        System.out.printf("%,d %s %s%n", 1000, Locale.getDefault(), Locale.US.getDisplayLanguage());
    }
}
