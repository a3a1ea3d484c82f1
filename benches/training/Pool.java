public class Pool {
    public static void main(String[] args) {
        String literal = "ab";
        String built = new StringBuilder("a").append("b").toString();
        String joined = new String("c") + new String("d");
        System.out.println(literal == built);
        System.out.println(literal == built.intern());
        System.out.println(joined.intern() == "cd");
    }
}
