// jdk: 17
public class ResourceOrder {
    static class Conn implements AutoCloseable { static int open; final int id = ++open; public void close() { open--; throw new IllegalStateException("close " + id); } }
    public static void main(String[] args) {
        try (Conn a = new Conn(); Conn b = new Conn()) { long[][] m = new long[2][-1]; }
        catch (RuntimeException e) { System.out.println(e + " " + java.util.Arrays.toString(e.getSuppressed()) + " open=" + Conn.open); }
        int[][] jag = new int[3][]; jag[1][0] = 1;
    }
}
