// jdk: 17
// flags: -Xmx16m
public class BuilderDoubles {
    public static void main(String[] args) {
        StringBuilder sb = new StringBuilder(); int cap = -1;
        for (int i = 0; i < 200; i++) { if (sb.capacity() != cap) System.out.print((cap = sb.capacity()) + " "); sb.append('字'); }
        sb.trimToSize(); System.out.println(sb.capacity());
        String s = "x";
        try { for (;;) s += s; } catch (OutOfMemoryError e) { s = null; System.out.println(e.getMessage()); }
    }
}
