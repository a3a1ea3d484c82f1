// Shows the cost of autoboxing: Collatz chains computed with Long and Integer.
public class BoxedCollatz {
    static Integer steps(Long n) {
        Integer steps = 0;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        return steps;
    }

    public static void main(String[] args) {
        Long total = 0L;
        for (long start = 1; start <= 12_000; start++) total += steps(start);
        System.out.println(total);
    }
}
