// jdk: 17
// flags: -Xms64m -Xmx64m
// Concatenation: many short-lived lines of mixed types, joined into pages with +=.
public class ReceiptPrinter {
    static final String[] ITEMS = { "tea", "bread", "cheese", "apples", "rice" };
    static String price(int cents) {
        return cents / 100 + "." + (cents % 100 < 10 ? "0" : "") + cents % 100;
    }
    public static void main(String[] args) {
        long check = 0;
        for (int receipt = 0; receipt < 9_000; receipt++) {
            String page = "Receipt #" + receipt + '\n';
            for (int n = 1; n <= 8; n++)
                page += n + " x " + ITEMS[(receipt + n) % 5] + " @ " + price(receipt * n % 2500) + '\n';
            page += "paid: " + (receipt % 3 == 0);
            check = check * 31 + page.length() + page.charAt(page.length() / 2);
        }
        System.out.println("check " + check);
    }
}
