// jdk: 8 11 17 21 25
import java.sql.Timestamp;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.Callable;

public class DatePatterns {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        ZonedDateTime zoned = ZonedDateTime.of(2019, 12, 30, 15, 4, 5, 60000000, ZoneId.of("America/Chicago"));
        for (String pattern : new String[] {"G u y yy yyyyy Y YY YYYY w M MM MMM MMMM MMMMM d dd D Q QQQ E EEEE EEEEE", "a h hh K k H mm ss S SSSSSS n",
                "VV z zzzz Z ZZZZ ZZZZZ QQQQ X XX XXX x", "'o''clock' '' 'at' [HH]", "yyyy-MM-ddTHH", "ddd", "'open", "#", "]"}) {
            show(() -> zoned.format(DateTimeFormatter.ofPattern(pattern)));
        }
        show(() -> zoned.toLocalDate().format(DateTimeFormatter.ofPattern("d[ HH:mm] MMM")));
        show(() -> zoned.toLocalDate().format(DateTimeFormatter.ofPattern("hh:mm")));
        show(() -> new DateTimeFormatterBuilder().optionalStart().appendValue(ChronoField.YEAR, 2).toFormatter().format(zoned));
        show(() -> DateTimeFormatter.ISO_DATE_TIME.format(zoned.toOffsetDateTime()) + " " + DateTimeFormatter.ofPattern("d[ VV]").format(zoned.toLocalDate()));
        show(() -> zoned.toLocalTime().format(DateTimeFormatter.ofPattern("yyyy")));
        show(() -> zoned.toLocalDateTime().format(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.LONG)));
        show(() -> DateTimeFormatter.ISO_LOCAL_DATE.format(zoned.toInstant()));
        show(() -> DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneId.of("Asia/Tokyo")).format(zoned.toInstant()));
        for (DateTimeFormatter iso : new DateTimeFormatter[] {DateTimeFormatter.ISO_DATE, DateTimeFormatter.ISO_TIME, DateTimeFormatter.ISO_DATE_TIME,
                DateTimeFormatter.BASIC_ISO_DATE, DateTimeFormatter.ISO_ORDINAL_DATE, DateTimeFormatter.ISO_INSTANT, DateTimeFormatter.ISO_LOCAL_TIME,
                DateTimeFormatter.ISO_WEEK_DATE, DateTimeFormatter.RFC_1123_DATE_TIME}) {
            show(() -> iso.format(zoned));
        }
        for (String text : new String[] {"2023-02-29", "2023-2-3", "2023/02/03", "2023-13-01", "2023-02-03T", "", "+2023-01-01", "12023-01-01"}) {
            show(() -> LocalDate.parse(text));
        }
        String[][] dates = {{"MM dd yyyy", "02 30 2023"}, {"yyyyMMdd", "20230405"}, {"d/M/yy", "5/11/99"}, {"MMMM d, uuuu", "July 4, 1976"},
            {"MMM d y", "JUL 4 1976"}, {"EEE dd.MM.yyyy", "Mon 01.01.2020"}, {"yyyy", "2020"}, {"dd-MM-yyyy", "32-01-2020"}};
        for (String[] pair : dates) show(() -> LocalDate.parse(pair[1], DateTimeFormatter.ofPattern(pair[0])));
        for (ResolverStyle style : ResolverStyle.values()) {
            DateTimeFormatter formatter = DateTimeFormatter.ofPattern("MM dd uuuu HH:mm").withResolverStyle(style);
            show(() -> LocalDateTime.parse("02 30 2023 10:00", formatter) + " " + LocalDateTime.parse("14 40 2023 25:61", formatter));
        }
        show(() -> LocalTime.parse("12:05 AM", DateTimeFormatter.ofPattern("hh:mm a")) + " " + LocalTime.parse("10:15:30.12") + " " + YearMonth.parse("2020-02"));
        show(() -> LocalTime.parse("25:00"));
        show(() -> LocalDateTime.parse("2020-01-01"));
        show(() -> LocalDateTime.parse("2020-01-01", DateTimeFormatter.ISO_DATE));
        show(() -> LocalDateTime.parse("2020-01-01 24:00", DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm")));
        show(() -> Instant.parse("2020-01-01T10:00:00.5Z") + " " + OffsetDateTime.parse("2020-01-01T10:00-03:30").toInstant());
        show(() -> Instant.parse("2020-01-01T10:00:00+01:00"));
        show(() -> Instant.parse("2020-01-01T10:00Z"));

        show(() -> DateTimeFormatter.ofPattern("yyyy-MM-dd[ HH:mm]").parseBest("2020-01-01", LocalDateTime::from, LocalDate::from));
        show(() -> OffsetTime.parse("10:15+01:00").withOffsetSameInstant(ZoneOffset.UTC).plusHours(20) + " " + zoned.query(TemporalQueries.zone()));
        for (WeekFields weeks : new WeekFields[] {WeekFields.ISO, WeekFields.of(Locale.US), WeekFields.of(DayOfWeek.SATURDAY, 7)}) {
            LocalDate day = LocalDate.of(2021, 1, 1);
            show(() -> weeks + " " + day.get(weeks.dayOfWeek()) + " " + day.get(weeks.weekOfMonth()) + " " + day.get(weeks.weekOfYear()) + " "
                    + day.get(weeks.weekOfWeekBasedYear()) + " " + day.get(weeks.weekBasedYear()) + " " + day.with(weeks.dayOfWeek(), 1));
        }

        Date date = Date.from(zoned.toInstant());
        for (Locale locale : new Locale[] {Locale.US, Locale.UK, Locale.GERMANY, Locale.FRANCE, Locale.ITALY, Locale.JAPAN, Locale.CHINA, Locale.CANADA_FRENCH}) {
            for (FormatStyle style : FormatStyle.values()) {
                show(() -> DateTimeFormatter.ofLocalizedDate(style).withLocale(locale).format(zoned) + " | "
                        + DateFormat.getDateInstance(style.ordinal(), locale).format(date));
            }
            show(() -> DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL, FormatStyle.SHORT).withLocale(locale).format(zoned) + " | "
                    + DateFormat.getDateTimeInstance(DateFormat.MEDIUM, DateFormat.MEDIUM, locale).format(date) + " | "
                    + String.format(locale, "%tA %<tb %<tp", zoned));
        }
        show(() -> DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).format(zoned));
        show(() -> String.format("%tF %<tT %<tD %<tr %<TB %<-6te| %<tj %<tL %<tZ %<tz %<ts %<tQ %<tc %2$tR %3$5tY", zoned, date, 0L));
        show(() -> String.format("%tH", zoned.toLocalDate()));
        show(() -> String.format("%tq", zoned));

        SimpleDateFormat old = new SimpleDateFormat("EEE, d MMM yy hh:mm a");
        old.setTimeZone(TimeZone.getTimeZone("Europe/Berlin"));
        show(() -> old.format(date) + " " + old.parse("monday, 3 July 99 12:30 pm") + " " + new SimpleDateFormat("G Y w D u k K z Z XXX 'a''b'").format(date));
        show(() -> new SimpleDateFormat("yyyy-MM-dd").parse("2023-02-30"));
        show(() -> new SimpleDateFormat("yyyy-MM-ddTHH"));
        old.setLenient(false);
        old.applyPattern("yyyy-MM-dd");
        show(() -> old.parse("2023-02-30"));
        Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("America/New_York"));
        calendar.clear();
        calendar.set(2022, Calendar.MARCH, 13, 2, 30);
        show(() -> calendar.getTime() + " " + calendar.get(Calendar.HOUR) + " " + calendar.get(Calendar.WEEK_OF_YEAR));
        calendar.set(2022, Calendar.NOVEMBER, 6, 1, 30);
        show(() -> calendar.getTime());
        calendar.roll(Calendar.MONTH, 3);
        calendar.set(Calendar.DAY_OF_WEEK, Calendar.FRIDAY);
        calendar.add(Calendar.HOUR, 30);
        show(() -> calendar.toInstant() + " " + calendar.getActualMaximum(Calendar.DATE));
        calendar.setLenient(false);
        calendar.set(2023, Calendar.FEBRUARY, 30);
        show(() -> calendar.getTime());
        Timestamp stamp = new Timestamp(date.getTime());
        show(() -> stamp + " " + date.equals(stamp) + " " + stamp.equals(date) + " " + date.compareTo(stamp) + " " + stamp.compareTo(date) + " "
                + (date.hashCode() == stamp.hashCode()) + " " + Timestamp.valueOf("2020-01-02 03:04:05").toLocalDateTime());
    }
}
