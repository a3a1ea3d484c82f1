// jdk: 8 17 25
// SplittableRandom draws the same numbers, and primes are told from composites.
import java.math.BigInteger;
import java.util.*;

public class SplittableDraws {
    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(47);
        System.out.println(random.nextInt() + " " + random.nextLong() + " " + random.nextDouble() + " " + random.nextBoolean());
        System.out.println(random.nextInt(10) + " " + random.nextInt(16) + " " + random.nextInt(-5, 5) + " " + random.nextLong(1000));
        System.out.println(Arrays.toString(random.ints(5, 0, 100).toArray()) + random.longs(2).sum());
        for (BigInteger p = BigInteger.ZERO; p.intValue() < 70; p = p.nextProbablePrime()) {
            if (BigInteger.ONE.shiftLeft(p.intValue()).subtract(BigInteger.ONE).isProbablePrime(50)) System.out.print(p + " ");
        }
        System.out.println(BigInteger.TEN.modPow(BigInteger.valueOf(99), BigInteger.valueOf(1009)));
    }
}
