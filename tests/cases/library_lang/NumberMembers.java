// jdk: 8 25
// Boxes, their printing and Math.
public class NumberMembers {
    static Object attempt(int which) throws Throwable {
        switch (which) {
            case 0: return Integer.toString(-255, 16) + " " + Integer.toString(5, 99) + " " + Integer.toBinaryString(-1) + " " + Integer.toOctalString(8) + " " + Long.toHexString(-1) + " " + Long.toString(Long.MIN_VALUE, 2);
            case 1: return Integer.parseInt("+12") + " " + Integer.parseInt("-2147483648") + " " + Integer.parseInt("１２") + " " + Long.parseLong("-zz", 36) + " " + Integer.decode("-0x1F") + Integer.decode("#f") + Integer.decode("017") + Long.decode("0");
            case 2: return Integer.parseInt("2147483648");
            case 3: return Long.parseLong("99999999999999999999999");
            case 4: return Long.parseUnsignedLong("18446744073709551616");
            case 5: return Integer.parseUnsignedInt("4294967295") + " " + Integer.toUnsignedString(-1) + " " + Long.divideUnsigned(-1, 3) + " " + Integer.remainderUnsigned(-1, 7) + " " + Integer.compareUnsigned(-1, 1) + " " + Byte.toUnsignedInt((byte) -1);
            case 6: return Integer.bitCount(-1) + " " + Integer.highestOneBit(100) + " " + Long.highestOneBit(-1) + " " + Integer.numberOfLeadingZeros(1) + " " + Long.numberOfTrailingZeros(0) + " " + Integer.reverse(1) + " " + Integer.reverseBytes(1) + " " + Integer.rotateLeft(-2, 33) + " " + Long.rotateRight(1, 1) + " " + Integer.signum(-9);
            case 7: return Long.valueOf(-5).hashCode() + " " + Double.valueOf(1.5).hashCode() + " " + Float.valueOf(-1.5f).hashCode() + " " + Boolean.TRUE.hashCode() + " " + Character.valueOf('a').hashCode() + " " + Short.valueOf((short) -3).hashCode();
            case 8: return Byte.compare((byte) 1, (byte) 9) + " " + Integer.compare(1, 9) + " " + Character.compare('a', 'd') + " " + Boolean.compare(true, false) + " " + Float.compare(Float.NaN, 1) + " " + Double.valueOf(0.0).equals(-0.0);
            case 9: return Double.valueOf(300.7).byteValue() + " " + Long.valueOf(1L << 40).intValue() + " " + Integer.valueOf(7).doubleValue() + " " + Float.valueOf(1e20f).longValue();
            case 10: return 1e7 + " " + Double.toString(1234567.125) + " " + Double.toString(0.00123) + " " + Double.toString(1e-5) + " " + Double.toString(1e22) + " " + Double.toString(Double.MIN_NORMAL);
            case 11: return Float.toString(Integer.MAX_VALUE) + " " + Double.toString(1L << 62) + " " + Float.toString(Float.MIN_VALUE) + " " + Float.toString(1e10f) + " " + Float.toString(0.1f) + " " + Float.toString(123456789f) + " " + Double.toString(1234567890123456789L);
            case 12: return Double.toString(2e23) + " " + Double.toString(1e23) + " " + Float.toString(Long.MAX_VALUE) + " " + Double.toString(Long.MAX_VALUE) + " " + Double.toString(Math.pow(2, -44));
            case 13: return Double.parseDouble(" 1e3d ") + " " + Double.parseDouble("-.5") + " " + Double.parseDouble("5.") + " " + Float.parseFloat("1.1f") + " " + Double.parseDouble("-Infinity") + " " + Double.valueOf("NaN") + " " + Double.parseDouble("1e999");
            case 14: return Double.parseDouble("inf");
            case 15: StringBuilder powers = new StringBuilder(); for (int i = -120; i < 80; i++) powers.append(Math.scalb(1.0, i)).append(Math.scalb(1f, i)).append(Double.parseDouble("7e" + i)).append(Float.parseFloat("3e" + i / 4)); System.out.println(powers.toString().hashCode()); return "done";
            case 16: return Double.toHexString(1) + " " + Double.toHexString(-0.1) + " " + Double.toHexString(Double.MIN_VALUE) + " " + Float.toHexString(Float.MIN_VALUE) + " " + Double.toHexString(0) + " " + Long.toHexString(Double.doubleToLongBits(0.1)) + " " + Float.intBitsToFloat(0xC0490FDB);
            case 17: return Character.isLetter('中') + " " + Character.isLetterOrDigit('_') + " " + Character.isWhitespace('\u00A0') + " " + Character.isSpaceChar('\u00A0') + " " + Character.toUpperCase('ß') + Character.toLowerCase('É') + Character.getNumericValue('z') + Character.digit('g', 16) + Character.forDigit(11, 16) + Character.isUpperCase('1');
            case 18: return Math.round(0.49999999999999994) + " " + Math.round(-0.5) + " " + Math.round(Double.NaN) + " " + Math.round(1e30f) + " " + Math.rint(2.5) + " " + Math.abs(Integer.MIN_VALUE) + " " + Math.min(0.0, -0.0) + " " + Math.max(1f, Float.NaN) + " " + Math.signum(-0.0);
            case 19: return Math.floorDiv(-7, 2) + " " + Math.floorMod(-7, 2) + " " + Math.floorMod(7L, -2L) + " " + Math.ulp(1.0) + " " + Math.ulp(1f) + " " + Math.ulp(0.0) + " " + Math.nextUp(1f) + " " + Math.toDegrees(Math.PI) + " " + Math.toRadians(30) + " " + Math.cbrt(27) + " " + Math.pow(1, Double.NaN);
            case 20: return Math.addExact(Integer.MAX_VALUE, 1);
            case 21: return Math.multiplyExact(Long.MAX_VALUE, 2L);
            case 22: for (int i = 1; i <= 12; i++) System.out.println(Math.exp(i) + " " + Math.log(i) + " " + Math.log10(i) + " " + Math.sin(i) + " " + Math.cos(i + 10) + " " + Math.tan(i) + " " + Math.pow(1.1, i) + " " + Math.atan(i) + " " + Math.sinh(i) + " " + StrictMath.exp(i)); return "done";
            case 23: return Integer.TYPE + " " + Void.TYPE + " " + Integer.SIZE + " " + Long.BYTES + " " + Boolean.parseBoolean("TRUE") + " " + Boolean.valueOf("yes") + " " + (int) Character.MAX_VALUE;
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 24; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
