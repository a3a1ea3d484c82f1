// Writes numbers as Roman numerals and reads them back, using String and StringBuilder.
public class RomanRoundTrip {
    static final int COUNT = 120000;
    static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    static final String[] SYMBOLS = "M CM D CD C XC L XL X IX V IV I".split(" ");

    static String toRoman(int number) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < VALUES.length; i++) {
            while (number >= VALUES[i]) {
                text.append(SYMBOLS[i]);
                number -= VALUES[i];
            }
        }
        return text.toString();
    }

    static int fromRoman(String text) {
        int number = 0;
        for (int i = 0; i < SYMBOLS.length; i++) {
            while (text.startsWith(SYMBOLS[i])) {
                number += VALUES[i];
                text = text.substring(SYMBOLS[i].length());
            }
        }
        return number;
    }

    public static void main(String[] args) {
        int correct = 0;
        long letters = 0;
        for (int i = 0; i < COUNT; i++) {
            int number = i % 3999 + 1;
            String roman = toRoman(number);
            letters += roman.length();
            if (fromRoman(roman) == number) {
                correct++;
            }
        }
        System.out.println(correct + " correct, " + letters + " letters");
    }
}
