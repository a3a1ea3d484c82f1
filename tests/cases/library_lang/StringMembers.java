// jdk: 11 25
// The everyday members of String, on narrow and on wide text.
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class StringMembers {
    static Object attempt(int which) throws Throwable {
        String s = "  Hello, World  ", w = "内存 Straße \uD83D\uDE00!";
        switch (which) {
            case 0: return s.trim() + "|" + s.strip() + "|" + s.stripLeading() + "|" + s.stripTrailing() + "|" + "\u2003x\u2003".strip().length();
            case 1: return s.indexOf('o') + " " + s.indexOf('o', 7) + " " + s.lastIndexOf('o') + " " + s.lastIndexOf('o', 5) + " " + s.indexOf('内');
            case 2: return s.indexOf("") + " " + s.indexOf("", 99) + " " + s.lastIndexOf("") + " " + s.lastIndexOf("l", -1) + " " + s.indexOf("lo", -5);
            case 3: return w.indexOf(0x1F600) + " " + w.lastIndexOf(0x1F600) + " " + w.indexOf("ß") + " " + w.indexOf('\uDE00') + " " + w.indexOf(-1);
            case 4: return "\u4100\u0041".indexOf('\u4141') + " " + "\u4100\u0041\u4141".indexOf('\u4141') + " " + "\u4141\u4100\u0041".lastIndexOf('\u4141');
            case 5: return w.toUpperCase() + w.toLowerCase() + "ΟΔΟΣ".toLowerCase() + "\uD800a".toUpperCase().length();
            case 6: return w.length() + " " + w.codePointCount(0, w.length()) + " " + w.codePointAt(10) + " " + w.codePointBefore(12) + " " + w.offsetByCodePoints(9, 2);
            case 7: return w.hashCode() + " " + s.hashCode() + " " + "".hashCode() + " " + w.substring(3, 9).equals("Straße") + " " + w.substring(3, 9).hashCode();
            case 8: return "a".compareTo("b") + " " + "ab".compareTo("a") + " " + w.compareTo(s) + " " + "a".compareToIgnoreCase("B") + " " + "É".equalsIgnoreCase("é");
            case 9: return s.startsWith("Hello", 2) + " " + s.startsWith("", 16) + " " + s.startsWith("", 17) + " " + s.startsWith(" ", -1) + " " + w.endsWith("!") + " " + w.startsWith("Str", 3);
            case 10: return s.regionMatches(true, 2, "HELLO", 0, 5) + " " + s.regionMatches(2, "HELLO", 0, 5) + " " + s.contentEquals(new StringBuilder(s));
            case 11: return "aaa".replace("aa", "b") + "abc".replace("", "-") + w.replace("内存", "mem") + s.replace('l', '中') + "".replace("", "x");
            case 12: return "ab".repeat(3) + "中".repeat(2) + "x".repeat(0) + "".repeat(5).isEmpty() + " \t".isBlank();
            case 13: return "x".repeat(-1);
            case 14: return String.join("-", "a", null, "c") + String.join(", ", Arrays.asList("x", new StringBuilder("y"))) + String.join("-");
            case 15: return Arrays.toString(w.getBytes(StandardCharsets.UTF_8)) + Arrays.toString(w.getBytes(StandardCharsets.ISO_8859_1)) + Arrays.toString("é\uD800".getBytes(StandardCharsets.US_ASCII));
            case 16: return Arrays.toString("a中".getBytes(StandardCharsets.UTF_16)) + Arrays.toString("a中".getBytes("UTF-16LE")) + Arrays.toString("a中".getBytes("GBK"));
            case 17: return new String("内存".getBytes("GBK"), "GBK") + new String(new byte[] {65, -1, 66}, StandardCharsets.UTF_8) + new String(new byte[] {-23}, "ISO-8859-1") + new String(new byte[] {-1, -2, 65, 0}, "UTF-16");
            case 18: return new String(new int[] {0x1F600, 65}, 0, 2) + String.valueOf(new char[] {'a', 'b', 'c'}, 1, 2) + String.copyValueOf(w.toCharArray());
            case 19: char[] room = new char[6]; w.getChars(0, 2, room, 1); System.out.println(Arrays.toString(room).replace('\0', '_')); return "done";
            case 20: String[] words = {"b", "A", "c"}; Arrays.sort(words, String.CASE_INSENSITIVE_ORDER); System.out.println(Arrays.toString(words)); return "done";
            case 21: return Arrays.toString("a,b,,c,,".split(",", -1)) + Arrays.toString(",a".split(",")) + "".split(",").length + ",".split(",").length + Arrays.toString("a b c".split(" ", 2));
            case 22: return Arrays.toString("abc".split("")) + Arrays.toString(" a  b ".split("\\s+")) + Arrays.toString("a1b22".split("(?<=\\d)(?=\\D)")) + Arrays.toString("a|b".split("|")) + "a.b".split(".").length;
            case 23: return w.replaceAll("[\\u4e00-\\u9fa5]", "#") + w.replaceAll("\\W+", "_") + "abc".replaceAll("x*", "-") + "ab".replaceFirst("(.)(.)", "$2\\$$1$10");
            case 24: return "2025-01-02".replaceAll("(?<y>\\d{4})-(\\d+)", "$2/${y}") + "a\nb\n".replaceAll("$", "<") + "a\nb\n".replaceAll("(?m)^", ">") + "A.b".replaceAll("(?i)a\\Q.\\E", "x");
            case 25: return "ab".matches("a|ab") + " " + "a\n".matches("a.") + " " + "a\n".matches("(?s)a.") + " " + "abab".matches("(ab)\\1") + " " + "a-]".matches("[a\\-\\]]+") + " " + "e".matches("[a-z&&[^e]]") + " " + "-".matches("[\\w-.]");
            case 26: return "a<b>".replaceAll("\\<|\\>", "") + "x, y!".replaceAll("\\p{Punct}", "") + "one two中b".replaceAll("\\b(\\w)", "[$1]") + "aaa".replaceAll("a+?", "b") + "中a".replaceAll("\\p{IsHan}", "");
            case 27: Matcher m = Pattern.compile("(\\w)(\\d)?", Pattern.CASE_INSENSITIVE).matcher("中a1 b"); while (m.find()) System.out.println(m.group() + m.start() + m.end(1) + m.group(2) + m.groupCount()); return "done";
            case 28: Matcher n = Pattern.compile("cat").matcher("a cat, cats"); StringBuffer out = new StringBuffer(); while (n.find()) n.appendReplacement(out, "[$0]"); System.out.println(n.appendTail(out) + " " + n.lookingAt()); return "done";
            case 29: return "\uD83D\uDE00x".split("").length + " " + "\uD83D\uDE00".replaceAll("y*", "-").length() + " " + "\uD83D\uDE00".replaceAll("^", "-").length();
            case 30: return Pattern.compile("x").matcher("y").group();
            case 31: System.out.print('\uD83D'); System.out.print('\uDE00'); System.out.print("\uD83D!"); System.out.write(0xE4); System.out.write(new byte[] {-72, -83, 10}, 0, 3); System.out.flush(); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 32; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
