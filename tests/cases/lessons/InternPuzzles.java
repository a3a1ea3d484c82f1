// jdk: 8
public class InternPuzzles {
    static final String A = "ab"; static final String B; static { B = "ab"; }
    public static void main(String[] args) {
        String s1 = new StringBuilder("计算机").append("软件").toString(); System.out.println(s1.intern() == s1);
        String s2 = new StringBuilder("ja").append("va").toString(); System.out.println(s2.intern() == s2);
        String s3 = new String("1") + new String("1"); s3.intern(); System.out.println(s3 == "11");
        System.out.println((A + "c" == "abc") + " " + (B + "c" == "abc") + " " + (A.substring(0) == A) + " " + (A.concat("") == A) + " " + (A.toLowerCase() == A));
        System.out.println(String.valueOf(true) == "true");
    }
}
