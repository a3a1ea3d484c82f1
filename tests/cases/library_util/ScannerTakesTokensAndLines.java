// jdk: 8 17 25
// The traps of mixing tokens and lines, over a source longer than the scanner's buffer.
import java.util.*;

public class ScannerTakesTokensAndLines {
    public static void main(String[] args) {
        Scanner in = new Scanner("12\r\nAda Lovelace\n 1,234 99999999999 x 2f 3.5e1 TRUE\n\nend");
        System.out.println(in.nextInt() + "[" + in.nextLine() + "][" + in.nextLine() + "]" + in.nextInt());
        try { in.nextInt(); } catch (InputMismatchException e) { System.out.println(e); }
        System.out.println(in.nextLong());
        try { in.nextInt(); } catch (InputMismatchException e) { System.out.println(e); }
        System.out.println(in.next() + in.hasNextDouble() + in.next() + in.nextDouble() + in.nextBoolean());
        while (in.hasNextLine()) System.out.println("[" + in.nextLine() + "]");
        StringBuilder many = new StringBuilder();
        for (int i = 0; i < 700; i++) many.append(i).append(i % 3 == 0 ? " ,  " : ",");
        long sum = 0;
        for (Scanner list = new Scanner(many.toString()).useDelimiter("\\s*,\\s*"); list.hasNextInt(); ) sum += list.nextInt();
        System.out.println(sum);
        for (Scanner cells = new Scanner("a,,b").useDelimiter(","); cells.hasNext(); ) System.out.print("[" + cells.next() + "]");
        for (Scanner letters = new Scanner("abc").useDelimiter(""); letters.hasNext(); ) System.out.print("[" + letters.next() + "]");
        System.out.println(new Scanner("all of\nit").useDelimiter("\\A").next());
    }
}
