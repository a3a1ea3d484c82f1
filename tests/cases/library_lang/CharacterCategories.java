// jdk: 7 8 11 17 21 25
// Characters whose category or other case is not what it seems.
public class CharacterCategories {
    public static void main(String[] args) {
        int[] codePoints = {
            -1, 0, '\t', '$', '7', 'A', '_', 'z', 0x7F, 0xA3, 0xAA, 0xAD, 0xB2, 0xDF, 0x130, 0x131, 0x149, 0x1C5, 0x2B0, 0x301,
            0x345, 0x669, 0x93E, 0x1F80, 0x1F88, 0x1F97, 0x1FA7, 0x1FB2, 0x1FB3, 0x1FC3, 0x1FF3, 0x203F, 0x2160, 0x24B6,
            0x3007, 0x4E00, 0x4E2D, 0xD800, 0xFF19, 0x10400, 0x104A3, 0x1D7D9, 0x1F600, 0x110000,
        };
        for (int it : codePoints) {
            System.out.printf("%x: letter %b, digit %b %d, start %b, part %b, lower %x, upper %x%n", it,
                Character.isLetter(it), Character.isDigit(it), Character.digit(it, 10), Character.isJavaIdentifierStart(it),
                Character.isJavaIdentifierPart(it), Character.toLowerCase(it), Character.toUpperCase(it));
        }
    }
}
