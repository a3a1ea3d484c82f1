// jdk: 17
// Text built piece by piece, and read back a character at a time.
public class Builders {
    public static void main(String[] args) {
        long commas = 0;
        for (int row = 0; row < 30000; row++) {
            StringBuilder line = new StringBuilder();
            for (int cell = 0; cell < 12; cell++) line.append("cell").append(row + cell).append(',');
            String text = line.toString();
            for (int i = 0; i < text.length(); i++) {
                if (text.charAt(i) == ',') commas++;
            }
        }
        System.out.println(commas);
    }
}
