// Shows the sieve of Eratosthenes on a boolean array.
public class PrimeSieve {
    public static void main(String[] args) {
        int limit = 2_500_000;
        boolean[] composite = new boolean[limit + 1];
        for (int i = 2; i * i <= limit; i++) {
            if (composite[i]) continue;
            for (int j = i * i; j <= limit; j += i) composite[j] = true;
        }
        int count = 0;
        long sum = 0;
        for (int i = 2; i <= limit; i++) {
            if (!composite[i]) { count++; sum += i; }
        }
        System.out.println(count + " " + sum);
    }
}
