// jdk: 8 25
// The members of both builders, with their capacities.
public class BuilderMembers {
    static Object attempt(int which) throws Throwable {
        StringBuilder b = new StringBuilder("abc");
        switch (which) {
            case 0: return b.append(1).append(2L).append(1.5f).append(2.5).append(true).append('c').append((Object) null).append((String) null).append((CharSequence) null).append(new char[] {'x'});
            case 1: return b.insert(0, 1).insert(1, "中").insert(b.length(), 2.5).insert(2, (String) null).insert(0, new char[] {'p', 'q'}, 1, 1) + " " + b.capacity();
            case 2: return b.append(b).append(b, 1, 4).append(new StringBuffer("中")).append("wxyz", 1, 2).appendCodePoint(0x1F600).reverse();
            case 3: return b.delete(1, 99).append("defg").deleteCharAt(0).replace(1, 2, "long").replace(0, 99, "all");
            case 4: b.setLength(5); b.setCharAt(0, '中'); System.out.println(b.toString().replace('\0', '_') + b.capacity()); b.setLength(1); b.setLength(2); System.out.println((int) b.charAt(1)); return "done";
            case 5: b.ensureCapacity(20); System.out.println(b.capacity()); b.ensureCapacity(500); System.out.println(b.capacity()); b.trimToSize(); System.out.println(b.capacity()); return "done";
            case 6: return b.indexOf("c") + " " + b.indexOf("a", 1) + " " + b.lastIndexOf("bc") + " " + b.substring(1) + b.subSequence(0, 1) + b.codePointAt(0);
            case 7: return b.append('中').deleteCharAt(3).toString().equals("abc") + " " + b.toString().hashCode() + " " + b.equals(new StringBuilder("abc"));
            case 8: return new StringBuffer().append("a").append(1).insert(0, 'z').reverse().append(b).length() + " " + new StringBuffer("ab").capacity();
            case 9: Appendable target = b; target.append('d').append("ef").append("ghi", 0, 1); CharSequence text = b; System.out.println(text.length() + text.toString() + text.charAt(3)); return "done";
            case 10: return new String(b) + new String(new StringBuffer("x")) + new StringBuilder(b).append(Long.MIN_VALUE).append(Integer.MIN_VALUE);
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 11; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
