// Shows which strings share one pooled object, and how intern() finds that object.
public class PooledWords {
    public static void main(String[] args) {
        String literal = "notebook";
        final String constantPart = "note";
        String variablePart = "note";

        String folded = constantPart + "book";
        String joined = variablePart + "book";
        String copied = new String(literal);

        System.out.println("joined by the compiler: " + (literal == folded));
        System.out.println("joined at run time: " + (literal == joined));
        System.out.println("made with new: " + (literal == copied));
        System.out.println("interned: " + (literal == joined.intern()));
        System.out.println("same characters: " + literal.equals(copied));
    }
}
