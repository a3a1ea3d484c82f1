// jdk: 17
// String builders: the look-and-say sequence, grown character by character.
public class LookSay {
    static String next(String term) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < term.length(); ) {
            char digit = term.charAt(i);
            int start = i;
            while (i < term.length() && term.charAt(i) == digit) i++;
            out.append(i - start).append(digit);
        }
        return out.toString();
    }
    public static void main(String[] args) {
        String term = "1";
        for (int round = 0; round < 44; round++) term = next(term);
        System.out.println(term.length() + " " + term.hashCode());
    }
}
