// jdk: 7 8 11 17 21 25
// What strings and builders say about a bad index or a null, release by release.
public class TextBoundsMessages {
    static Object attempt(int which) throws Throwable {
        String s = "abc", w = "a\u4e2dc";
        char[] c = new char[3];
        Object[] o = {s, s, s};
        StringBuilder b = new StringBuilder(s);
        switch (which) {
            case 0: s.charAt(5); return "done";
            case 1: s.charAt(-1); return "done";
            case 2: w.charAt(5); return "done";
            case 3: s.substring(4); return "done";
            case 4: s.substring(-1); return "done";
            case 5: s.substring(1,9); return "done";
            case 6: s.substring(2,1); return "done";
            case 7: s.getChars(1,9,c,0); return "done";
            case 8: new String(c,1,9); return "done";
            case 9: new String(c,-1,1); return "done";
            case 10: new String(c,1,-1); return "done";
            case 11: new String(new byte[3],1,9); return "done";
            case 12: new String(new int[]{-5},0,1); return "done";
            case 13: b.charAt(5); return "done";
            case 14: b.setCharAt(5,'x'); return "done";
            case 15: b.deleteCharAt(5); return "done";
            case 16: b.delete(5,9); return "done";
            case 17: b.delete(-1,2); return "done";
            case 18: b.delete(2,1); return "done";
            case 19: b.replace(5,9,""); return "done";
            case 20: b.replace(2,1,""); return "done";
            case 21: b.insert(5,"x"); return "done";
            case 22: b.substring(5); return "done";
            case 23: b.substring(1,9); return "done";
            case 24: b.substring(2,1); return "done";
            case 25: b.setLength(-1); return "done";
            case 26: b.append(s,1,9); return "done";
            case 27: b.append(c,1,9); return "done";
            case 28: new StringBuilder(-1); return "done";
            case 29: new StringBuffer("abc").charAt(5); return "done";
            case 30: s.getBytes("nope"); return "done";
            case 31: s.concat(null); return "done";
            case 32: s.compareTo(null); return "done";
            case 33: s.contains(null); return "done";
            case 34: s.startsWith(null); return "done";
            case 35: s.indexOf(null); return "done";
            case 36: new StringBuilder((String)null); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 37; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
