// jdk: 17
import java.util.concurrent.*;
public class ForkedSums {
    static class Sum extends RecursiveTask<Long> {
        final int[] a; final int lo, hi; Sum(int[] a, int lo, int hi) { this.a = a; this.lo = lo; this.hi = hi; }
        protected Long compute() {
            if (hi - lo <= 100) { long s = 0; for (int i = lo; i < hi; i++) s += a[i]; return s; }
            Sum l = new Sum(a, lo, (lo + hi) >>> 1), r = new Sum(a, (lo + hi) >>> 1, hi);
            l.fork(); return r.compute() + l.join();
        }
    }
    public static void main(String[] args) { int[] a = new int[1000]; java.util.Arrays.setAll(a, i -> i); System.out.println(ForkJoinPool.commonPool().invoke(new Sum(a, 0, a.length))); }
}
