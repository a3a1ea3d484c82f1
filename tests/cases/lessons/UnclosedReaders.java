// jdk: 17
import java.io.*;
import java.util.*;
public class UnclosedReaders {
    static class Res implements Closeable { public void close() throws IOException { throw new IOException("close failed"); } }
    public static void main(String[] args) throws IOException {
        try (BufferedReader r = new BufferedReader(new InputStreamReader(new ByteArrayInputStream("a 1\nb 2".getBytes())))) {
            for (String l; (l = r.readLine()) != null; ) { Scanner sc = new Scanner(l); System.out.println(sc.next() + "=" + sc.nextInt()); }
        }
        try (Res r = new Res()) { int[] huge = new int[Integer.MAX_VALUE]; }
        catch (OutOfMemoryError e) {
            StringWriter w = new StringWriter();
            new PrintWriter(w, true).println(e.getMessage());
            System.out.print(w);
        }
    }
}
