/** Exam objective: create and manipulate strings; tell == from equals(). */
public class StringPoolReview {
    static final String PREFIX = "sea";

    static void check(String question, Object answer) {
        System.out.println(String.format("%-30s", question) + answer);
    }

    static void pool() {
        String literal = "seal";
        String part = "sea";
        final String fixed = "sea";
        String built = new String("seal");
        check("two literals", literal == "seal");
        check("constant field + literal", literal == PREFIX + "l");
        check("final local + char", literal == fixed + 'l');
        check("variable + literal", literal == part + "l");
        check("new String", literal == built);
        check("equals", literal.equals(built));
        check("intern", literal == built.intern());
        check("trim with nothing to do", literal == literal.trim());
        check("trim with work to do", literal == " seal".trim());
    }

    static void immutability() {
        String s = "otter";
        s.toUpperCase();
        s.concat("s");
        check("results thrown away", s);
        s += 1 + 2;
        s = s + 1 + 2;
        check("left to right", s);
        check("chained", " River Bank ".strip().toLowerCase().replace('r', 'R').substring(2));
        check("indexOf from 2", s.indexOf('t', 2));
        check("compareTo", "otter".compareTo("Otters"));
        String nothing = null;
        check("null in concatenation", nothing + 'a' + (char) ('a' + 1) + ('a' + 2));
        try {
            s.substring(4, 2);
        } catch (StringIndexOutOfBoundsException e) {
            check("backwards range", e.getMessage());
        }
    }

    static void builders() {
        StringBuilder one = new StringBuilder("pen");
        StringBuilder two = one.append("guin");
        two.insert(0, "[").append(']').deleteCharAt(1).replace(1, 3, "PUF");
        check("one object, two names", one + " " + (one == two));
        check("equals is not overridden", one.equals(new StringBuilder(one)));
        check("compareTo is", one.compareTo(new StringBuilder(one)));
        one.substring(2);
        check("substring leaves it alone", one.reverse());
        StringBuilder small = new StringBuilder(4);
        for (int i = 0; i < 3; i++) {
            small.append("abcd");
            check("length/capacity", small.length() + "/" + small.capacity());
        }
        small.setLength(2);
        small.trimToSize();
        check("after trimToSize", small + " " + small.capacity());
    }

    static void textBlocks() {
        String block = """
                Feeding times:
                  seals \
                at noon\s
                  "otters" at %d
                """.formatted(3);
        check("lines", block.lines().count());
        System.out.print(block.indent(2).replace(' ', '.'));
        check("translateEscapes", "a\\tb".translateEscapes().length());
    }

    public static void main(String[] args) {
        pool();
        immutability();
        builders();
        textBlocks();
    }
}
