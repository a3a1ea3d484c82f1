// jdk: 17 21 25
// flags: -Xmx4m -XX:+UseSerialGC
import java.io.*;
import java.math.BigInteger;
import java.nio.file.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.*;

public class PiecesNeedLittleHeap {
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;
        final byte[] ballast = new byte[20_000];

        Fibonacci(int n) { this.n = n; }

        protected Integer compute() {
            if (n < 2) return n;
            Fibonacci first = new Fibonacci(n - 1);
            first.fork();
            return new Fibonacci(n - 2).compute() + first.join();
        }
    }

    public static void main(String[] args) throws Exception {
        for (int workers = 1; workers <= 2; workers++) System.out.println(new ForkJoinPool(workers).invoke(new Fibonacci(15)));

        byte[] piece = new byte[8191];
        MessageDigest digest = MessageDigest.getInstance("MD5");
        ObjectOutputStream objects = new ObjectOutputStream(OutputStream.nullOutputStream());
        for (int i = 0; i < 520; i++) {
            piece[i] = (byte) i;
            digest.update(piece);
            objects.write(piece);
        }
        System.out.println(new BigInteger(1, digest.digest()).toString(16));

        Path one = Files.createTempFile("lines", null), other = Files.createTempFile("lines", null);
        Files.write(one, Collections.nCopies(470, "x".repeat(8999)));
        Files.write(other, Collections.nCopies(469, "x".repeat(8999)));
        System.out.println(Files.size(one) + " " + Files.mismatch(one, other));
        Files.delete(one);
        Files.delete(other);
    }
}
