// jdk: 17
// String pool: literals and constants are shared, strings built at run time are not.
public class StringPool {
    public static void main(String[] args) {
        String literal = "hello";
        final String constant = "hel";
        String variable = "hel";
        String folded = constant + "lo";
        String built = variable + "lo";
        System.out.println("folded is pooled: " + (folded == literal));
        System.out.println("built is pooled: " + (built == literal));
        System.out.println("built is equal: " + built.equals(literal));
        System.out.println("interned is pooled: " + (built.intern() == literal));
        System.out.println("copy is pooled: " + (new String(literal) == literal));
    }
}
