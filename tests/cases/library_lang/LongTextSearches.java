// jdk: 8 25
// A match is found at any distance, in text that is mostly zeroes.
public class LongTextSearches {
    public static void main(String[] args) {
        for (String needle : new String[] {"abc", "\u0100\u0001\u0100"}) {
            int wrong = 0;
            for (int at = 0; at <= 900; at++) {
                String text = new String(new char[at]).concat(needle).concat(new String(new char[900 - at]));
                if (text.indexOf(needle) != at || text.lastIndexOf(needle) != at) wrong++;
                if (text.indexOf(needle, at + 1) != -1 || text.lastIndexOf(needle, at - 1) != -1) wrong++;
                if (text.indexOf("", at) != at || text.lastIndexOf("", at) != at) wrong++;
            }
            System.out.println(wrong);
        }
        System.out.println(new String(new char[5000]).replace("\0", "ab").length());
    }
}
