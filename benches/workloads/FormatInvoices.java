// Shows String.format with widths, padding, decimals and hexadecimal.
import java.util.Locale;

public class FormatInvoices {
    static String row(int number, String item, double price) {
        return String.format(Locale.ROOT, "%06d | %-10s | %9.2f | %04X", number, item, price, number * 7);
    }

    public static void main(String[] args) {
        String[] items = {"pencil", "notebook", "ruler", "stapler"};
        int checksum = 0;
        for (int i = 0; i < 9_000; i++) {
            checksum = checksum * 31 + row(i, items[i % 4], i * 0.37).hashCode();
        }
        System.out.println(checksum);
    }
}
