// jdk: 7 8 11 17 21 25
// What parsing and arraycopy say about bad arguments, release by release.
public class NumberAndCopyMessages {
    static Object attempt(int which) throws Throwable {
        String s = "abc", w = "a\u4e2dc";
        char[] c = new char[3];
        Object[] o = {s, s, s};
        StringBuilder b = new StringBuilder(s);
        switch (which) {
            case 0: Integer.parseInt(null); return "done";
            case 1: Integer.parseInt(""); return "done";
            case 2: Integer.parseInt("-"); return "done";
            case 3: Integer.parseInt("zz",16); return "done";
            case 4: Integer.parseInt("1",99); return "done";
            case 5: Integer.parseInt("1",1); return "done";
            case 6: Long.parseLong(null); return "done";
            case 7: Long.parseLong(""); return "done";
            case 8: Long.parseLong("z",16); return "done";
            case 9: Byte.parseByte("300"); return "done";
            case 10: Short.parseShort("99999"); return "done";
            case 11: Double.parseDouble(null); return "done";
            case 12: Double.parseDouble(" "); return "done";
            case 13: Double.parseDouble(" x "); return "done";
            case 14: Double.parseDouble("1.2.3"); return "done";
            case 15: Integer.decode(""); return "done";
            case 16: Integer.decode("0xg"); return "done";
            case 17: Integer.decode("0x-1"); return "done";
            case 18: System.arraycopy(null,0,c,0,1); return "done";
            case 19: System.arraycopy(s,0,c,0,1); return "done";
            case 20: System.arraycopy(c,0,s,0,1); return "done";
            case 21: System.arraycopy(c,0,new int[3],0,1); return "done";
            case 22: System.arraycopy(c,0,o,0,1); return "done";
            case 23: System.arraycopy(o,0,c,0,1); return "done";
            case 24: System.arraycopy(c,-1,c,0,1); return "done";
            case 25: System.arraycopy(o,0,o,-1,1); return "done";
            case 26: System.arraycopy(c,0,c,0,-1); return "done";
            case 27: System.arraycopy(c,2,c,0,2); return "done";
            case 28: System.arraycopy(o,0,o,2,2); return "done";
            case 29: System.arraycopy(o,0,new Integer[3],0,2); return "done";
            case 30: System.arraycopy(new String[]{"a"},0,new Integer[3],0,1); return "done";
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 31; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
