// jdk: 21 25
import java.util.*;
import java.util.regex.*;
import java.util.zip.*;

public class ScannersFindAndSkip {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    public static void main(String[] args) {
        Scanner log = new Scanner("10.0.0.1@08/10 ff 1,234.50 12345678901234567890\nkey=7 rest\nlast");
        show("pattern", () -> log.next("(\\d+)[.\\d]+@(.*)") + " " + log.match().group(2) + log.match().end(1));
        show("mismatch", () -> log.next("\\d+"));
        show("radix", () -> log.hasNextInt() + " " + log.nextInt(16) + " " + log.match().group() + log.match().start());
        show("big", () -> log.nextBigDecimal() + " " + log.hasNextLong() + log.nextBigInteger());
        show("line", () -> log.findInLine("key") + log.nextLine() + log.findInLine("=(\\d)") + log.match().group(1));
        show("horizon", () -> log.findWithinHorizon("la", 5) + log.skip("\\s*rest\\R").findWithinHorizon("s.", 0) + log.hasNext());
        show("skip", () -> log.skip("x"));
        show("none", () -> new Scanner("").match());
        show("digit", () -> new Scanner("19").useRadix(8).nextInt());
        Scanner german = new Scanner("1.234,5 2.5").useLocale(Locale.GERMANY);
        show("locale", () -> german.nextDouble() + " " + german.hasNextDouble() + german.reset().nextDouble() + german.delimiter());
        show("streams", () -> new Scanner("a b c").tokens().toList() + " " + new Scanner("x1yy22").findAll("\\d*").map(MatchResult::group).toList());
        int[] left = {2};
        show("readable", () -> new Scanner(buffer -> left[0]-- == 0 ? -1 : buffer.append("word ").position()).tokens().toList());
        StringTokenizer parts = new StringTokenizer("a b,c d");
        show("tokenizer", () -> parts.nextToken() + parts.nextToken(",") + parts.nextToken());
        String mime = Base64.getMimeEncoder().encodeToString(new byte[60]);
        show("mime", () -> mime + Base64.getMimeDecoder().decode(mime).length);
        for (String bad : List.of("a", "not base64!", "abcde")) show("base64", () -> Base64.getDecoder().decode(bad));
        HexFormat hex = HexFormat.ofDelimiter(", ").withPrefix("0x").withUpperCase();
        show("hex", () -> hex.formatHex(new byte[] {1, -1}) + Arrays.toString(hex.parseHex("0x0a, 0xFF")) + HexFormat.fromHexDigits("ffffffff"));
        for (String bad : List.of("abc", "zz")) show("hex", () -> HexFormat.of().parseHex(bad));
        for (Checksum sum : List.of(new CRC32(), new Adler32())) {
            sum.update("résumé".getBytes(java.nio.charset.StandardCharsets.UTF_8));
            show("sum", sum::getValue);
        }
    }
}
