// jdk: 8 17 25
// What a bad format or a bad regular expression throws.
public class FormatAndPatternMessages {
    static Object attempt(int which) throws Throwable {
        String s = "abc", w = "a\u4e2dc";
        char[] c = new char[3];
        Object[] o = {s, s, s};
        StringBuilder b = new StringBuilder(s);
        switch (which) {
            case 0: s.split("("); return "done";
            case 1: s.matches("*a"); return "done";
            case 2: s.matches("[a"); return "done";
            case 3: s.replaceAll("a","$2"); return "done";
            case 4: s.replaceAll("a","$"); return "done";
            case 5: s.replaceAll("a","$x"); return "done";
            case 6: s.replaceAll("a","\\"); return "done";
            case 7: String.format("%"); return "done";
            case 8: String.format("%q"); return "done";
            case 9: String.format("%d"); return "done";
            case 10: String.format("%2$d",1); return "done";
            case 11: String.format("%-d",1); return "done";
            case 12: String.format("%.2d",1); return "done";
            case 13: String.format("%#d",1); return "done";
            case 14: String.format("%+s",1); return "done";
            case 15: String.format("%-05d",1); return "done";
            case 16: String.format("%--5d",1); return "done";
            case 17: String.format("%,x",1); return "done";
            case 18: String.format("%+x",1); return "done";
            case 19: String.format("%5n"); return "done";
            case 20: String.format("%c",-1); return "done";
            case 21: String.format("%0$s",1); return "done";
            case 22: String.format("%<s",1); return "done";
            case 23: String.format("%#s",1); return "done";
            case 24: String.format("%05s",1); return "done";
            case 25: String.format("%,e",1.0); return "done";
            case 26: String.format("%d", "x"); return "done";
            case 27: String.format("%f", 1); return "done";
            case 28: String.format("%c", 1L); return "done";
            case 29: String.format("%.f", 1.0); return "done";
            case 30: String.format("%D", 1); return "done";
            case 31: String.format("%-n"); return "done";
            case 32: String.format("%+ d", 1); return "done";
            case 33: s.matches("a)"); return "done";
            case 34: s.matches("a{2"); return "done";
            case 35: s.matches("\\y"); return "done";
            case 36: s.matches("a**"); return "done";
            case 37: s.replaceAll("(?<n>a)", "${m}"); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 38; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
