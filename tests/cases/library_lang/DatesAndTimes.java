// jdk: 8 17 21 25
import java.io.*;
import java.time.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.Callable;

public class DatesAndTimes {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static String or(Callable<Object> action) {
        try {
            return " " + action.call();
        } catch (Exception e) {
            return " " + e.getClass().getSimpleName().charAt(0);
        }
    }

    public static void main(String[] args) throws Exception {
        LocalDate date = LocalDate.of(2024, Month.JANUARY, 31);
        LocalTime time = LocalTime.of(0, 15, 30, 123456789);
        ZonedDateTime zoned = ZonedDateTime.of(date, time, ZoneId.of("America/New_York"));
        Temporal[] all = {date, time, date.atTime(time), zoned, zoned.toOffsetDateTime(), zoned.toInstant(), YearMonth.from(date), Year.of(2024)};
        ZonedDateTime later = ZonedDateTime.parse("2025-03-30T23:10:05+02:00[Europe/Paris]");
        for (Temporal it : all) {
            System.out.println(it + " " + it.hashCode());
            String line = "";
            for (ChronoField field : ChronoField.values()) line += or(() -> it.getLong(field)) + (it.isSupported(field) ? "+" : "");
            System.out.println(line);
            line = "";
            for (ChronoUnit unit : ChronoUnit.values()) {
                line += or(() -> it.plus(13, unit)) + or(() -> it.until(later, unit));
            }
            System.out.println(line);
        }
        for (ChronoField field : EnumSet.complementOf(EnumSet.of(ChronoField.EPOCH_DAY, ChronoField.INSTANT_SECONDS))) {
            System.out.println(field + " " + field.range() + or(() -> zoned.range(field)) + or(() -> zoned.toLocalDateTime().with(field, 1)));
        }
        for (ChronoUnit unit : ChronoUnit.values()) System.out.println(unit + " " + unit.getDuration() + or(() -> zoned.truncatedTo(unit)));
        for (int days : new int[] {-400, -31, -30, -1, 0, 28, 29, 30, 60, 395}) {
            LocalDate other = date.plusDays(days);
            System.out.println(Period.between(date, other) + " " + Period.between(other, date) + " " + other.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
                    + " " + other.with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY)) + " " + other.with(TemporalAdjusters.next(DayOfWeek.WEDNESDAY))
                    + " " + other.with(TemporalAdjusters.previous(DayOfWeek.WEDNESDAY)) + " " + other.with(TemporalAdjusters.dayOfWeekInMonth(2, DayOfWeek.MONDAY)));
        }
        show(() -> Period.of(1, 14, 40).normalized() + " " + Period.parse("-P1Y2W3D").plusMonths(2).multipliedBy(2) + " " + Period.ofWeeks(2).hashCode());
        show(() -> Duration.parse("P1DT-2H3.05S") + " " + Duration.ofMillis(-1500).dividedBy(4) + " " + Duration.of(3, ChronoUnit.HALF_DAYS).multipliedBy(3));
        show(() -> Duration.between(time, LocalTime.NOON) + " " + Duration.between(later, zoned) + " " + MonthDay.of(2, 29).atYear(2023));
        show(() -> date.plus(Period.of(1, 1, 1)) + " " + LocalDate.MAX + " " + LocalDate.of(-5, 1, 1) + " " + Instant.MAX + " " + date.with(DayOfWeek.MONDAY));
        show(() -> date.plus(Duration.ofDays(1)));
        show(() -> time.plus(Period.ofDays(1)));
        show(() -> zoned.toInstant().plus(1, ChronoUnit.WEEKS));
        show(() -> Duration.of(1, ChronoUnit.MONTHS));
        show(() -> Duration.between(date, date));
        show(() -> Duration.parse("1H"));
        show(() -> Period.ofDays(1).plus(Duration.ZERO));
        show(() -> ChronoUnit.DAYS.between(date, time));
        show(() -> date.get(ChronoField.EPOCH_DAY));
        show(() -> date.withDayOfMonth(32));
        show(() -> date.withMonth(2).withDayOfMonth(30));
        show(() -> LocalDate.ofYearDay(2023, 366));
        show(() -> LocalDate.MAX.plusDays(1));
        show(() -> LocalTime.of(24, 0));
        show(() -> MonthDay.of(4, 31));
        show(() -> Month.of(13));
        show(() -> ZoneId.of("Mars/Olympus"));
        show(() -> ZoneOffset.ofHours(19));
        show(() -> ZoneId.of("GMT+2") + " " + ZoneId.of("UTC").normalized() + " " + ZoneOffset.of("-0330") + " " + Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

        for (String local : new String[] {"2022-03-13T01:30", "2022-03-13T02:30", "2022-11-06T01:30"}) {
            ZonedDateTime it = LocalDateTime.parse(local).atZone(ZoneId.of("US/Eastern"));
            System.out.println(it + " " + it.plusHours(1) + " " + it.minusDays(1).plusHours(24) + " " + it.withHour(2) + " "
                    + it.getZone().getRules().getTransition(LocalDateTime.parse(local)) + " " + it.plusDays(1).minusDays(1).withEarlierOffsetAtOverlap());
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Object[] {all, Period.of(1, 2, 3), Duration.ofMillis(5), MonthDay.of(1, 2), LocalTime.NOON, ZoneOffset.of("+01:01")});
        }
        System.out.println(Arrays.hashCode(bytes.toByteArray()));
        System.out.println(Arrays.deepToString((Object[]) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()));
    }
}
