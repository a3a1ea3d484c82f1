// jdk: 17 25
// What a NullPointerException says of longer expressions.
public class NullsDescribed {
    static int[][] grid = new int[2][];
    static byte[] bytes;
    static StringBuilder builder;
    NullsDescribed next;

    static String[] find(Object key, String[] among, StringBuilder log) { return null; }

    void provoke(int which, long wide, String text) {
        switch (which) {
            case 0 -> grid[which][0]++;
            case 1 -> grid[grid.length - 1][0] = 1;
            case 2 -> which = bytes[0];
            case 3 -> builder.append("x");
            case 4 -> find(null, null, null)[0].length();
            case 5 -> (new String[1])[0].length();
            case 6 -> (which > 0 ? text : null).length();
            case 7 -> next.next = null;
            case 8 -> { synchronized (text) { which++; } }
            case 9 -> { text = null; ((CharSequence) text).length(); }
            case 10 -> { Integer boxed = null; which = boxed; }
            case 11 -> { java.util.function.ToIntFunction<String> length = String::length; length.applyAsInt(text); }
            case 12 -> { for (byte b : bytes) which += b; }
            default -> throw null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 13; which++) {
            try {
                new NullsDescribed().provoke(which, 0, null);
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
