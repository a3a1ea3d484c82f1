// Shows building comma-separated lines with StringBuilder and parsing them back.
public class BuildAndParse {
    static String line(int row) {
        StringBuilder text = new StringBuilder();
        for (int column = 0; column < 8; column++) {
            if (column > 0) text.append(',');
            text.append((row * 131 + column * 7919) % 100_000);
        }
        return text.toString();
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int row = 0; row < 12_000; row++) {
            for (String field : line(row).split(",")) {
                checksum = (checksum * 31 + Integer.parseInt(field)) % 1_000_000_007;
            }
        }
        System.out.println(checksum);
    }
}
