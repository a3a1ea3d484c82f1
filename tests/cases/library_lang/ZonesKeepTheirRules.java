// jdk: 21 25
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.zone.*;
import java.util.Locale;

public class ZonesKeepTheirRules {
    /** Each region that jmem has, with its first year. */
    static final String REGIONS = "America/New_York 1967 US/Eastern 1967 America/Toronto 1976 America/Chicago 1967 America/Denver 1967"
            + " America/Phoenix 1968 America/Los_Angeles 1967 America/Anchorage 1984 Pacific/Honolulu 1948 America/Sao_Paulo 2020"
            + " Europe/London 1996 Europe/Lisbon 1997 Europe/Paris 1981 Europe/Berlin 1981 Europe/Rome 1981 Europe/Madrid 1981"
            + " Europe/Amsterdam 1981 Europe/Brussels 1981 CET 1981 Europe/Zurich 1981 Europe/Vienna 1981 Europe/Stockholm 1981"
            + " Europe/Oslo 1981 Europe/Copenhagen 1981 Europe/Prague 1981 Europe/Warsaw 1988 Europe/Athens 1983 Europe/Helsinki 1983"
            + " Europe/Moscow 2015 Africa/Johannesburg 1945 Africa/Nairobi 1943 Asia/Dubai 1921 Asia/Kolkata 1946 Asia/Kathmandu 1987"
            + " Asia/Bangkok 1921 Asia/Singapore 1983 Asia/Hong_Kong 1980 Asia/Shanghai 1992 Asia/Seoul 1989 Asia/Tokyo 1952"
            + " Australia/Sydney 2008 Australia/Melbourne 2008 Pacific/Auckland 2008 America/Mexico_City 2023 America/Vancouver 1976"
            + " Pacific/Pago_Pago 1912 America/St_Johns 2012 America/Argentina/Buenos_Aires 2010 Africa/Lagos 1920 Asia/Karachi 2010"
            + " Asia/Jakarta 1965 Australia/Perth 2010 Australia/Adelaide 2008 Australia/Brisbane 1993 Pacific/Kiritimati 1996 Etc/GMT+5 1900";

    public static void main(String[] args) {
        String[] words = REGIONS.split(" ");
        for (int i = 0; i < words.length; i += 2) {
            ZoneRules rules = ZoneId.of(words[i]).getRules();
            Instant at = LocalDate.of(Integer.parseInt(words[i + 1]), 1, 2).atStartOfDay().toInstant(ZoneOffset.UTC);
            long digest = rules.getOffset(at).getTotalSeconds();
            for (ZoneOffsetTransition next; (next = rules.nextTransition(at)) != null && at.getEpochSecond() < 1300000000; at = next.getInstant()) {
                digest = 31 * digest + next.toEpochSecond() + next.getOffsetAfter().getTotalSeconds();
            }
            System.out.println(words[i] + " " + digest + " " + rules.nextTransition(Instant.ofEpochSecond(1800000000)));
        }
        for (String id : "UTC GMT+3 US/Pacific America/Toronto Europe/London Europe/Berlin Europe/Helsinki Asia/Calcutta Australia/Melbourne".split(" ")) {
            for (Instant at : new Instant[] {Instant.ofEpochSecond(1700000000), Instant.ofEpochSecond(1720000000)}) {
                System.out.println(DateTimeFormatter.ofPattern("z zzzz").format(at.atZone(ZoneId.of(id))));
            }
        }
        for (Locale locale : new Locale[] {Locale.UK, Locale.GERMANY, Locale.FRANCE, Locale.ITALY, Locale.JAPAN}) {
            for (String id : "UTC America/New_York Europe/London Europe/Rome Asia/Tokyo".split(" ")) {
                System.out.println(DateTimeFormatter.ofPattern("z zzzz", locale).format(Instant.ofEpochSecond(1720000000).atZone(ZoneId.of(id))));
            }
        }
        System.out.println(Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")) + " " + LocalDate.of(1950, 7, 1).atStartOfDay(ZoneId.of("Europe/Berlin")));
    }
}
