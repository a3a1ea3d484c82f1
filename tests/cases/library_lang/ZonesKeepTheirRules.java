import java.time.*;
import java.time.zone.*;
import java.util.TimeZone;

public class ZonesKeepTheirRules {
    /** Each region that jmem has, with its first year. */
    static final String REGIONS = "America/New_York 1967 US/Eastern 1967 America/Toronto 1976 America/Chicago 1967 America/Denver 1967"
            + " America/Phoenix 1968 America/Los_Angeles 1967 America/Anchorage 1984 Pacific/Honolulu 1948 America/Sao_Paulo 2020"
            + " Europe/London 1996 Europe/Lisbon 1997 Europe/Paris 1981 Europe/Berlin 1981 Europe/Rome 1981 Europe/Madrid 1981"
            + " Europe/Amsterdam 1981 Europe/Brussels 1981 CET 1981 Europe/Zurich 1981 Europe/Vienna 1981 Europe/Stockholm 1981"
            + " Europe/Oslo 1981 Europe/Copenhagen 1981 Europe/Prague 1981 Europe/Warsaw 1988 Europe/Athens 1983 Europe/Helsinki 1983"
            + " Europe/Moscow 2015 Africa/Johannesburg 1945 Africa/Nairobi 1943 Asia/Dubai 1921 Asia/Kolkata 1946 Asia/Kathmandu 1987"
            + " Asia/Bangkok 1921 Asia/Singapore 1983 Asia/Hong_Kong 1980 Asia/Shanghai 1992 Asia/Seoul 1989 Asia/Tokyo 1952"
            + " Australia/Sydney 2008 Australia/Melbourne 2008 Pacific/Auckland 2008";

    public static void main(String[] args) {
        String[] words = REGIONS.split(" ");
        for (int i = 0; i < words.length; i += 2) {
            ZoneRules rules = ZoneId.of(words[i]).getRules();
            Instant at = LocalDate.of(Integer.parseInt(words[i + 1]), 1, 2).atStartOfDay().toInstant(ZoneOffset.UTC);
            long digest = rules.getOffset(at).getTotalSeconds();
            for (ZoneOffsetTransition next; (next = rules.nextTransition(at)) != null && at.getEpochSecond() < 1300000000; at = next.getInstant()) {
                digest = 31 * digest + next.toEpochSecond() + next.getOffsetAfter().getTotalSeconds();
            }
            TimeZone zone = TimeZone.getTimeZone(words[i]);
            System.out.println(words[i] + " " + digest + " " + rules.nextTransition(Instant.ofEpochSecond(1800000000)) + " "
                    + zone.getDisplayName(false, TimeZone.SHORT) + " " + zone.getDisplayName(zone.useDaylightTime(), TimeZone.SHORT));
        }
    }
}
