// Shows that what a lambda captures lives on in the heap after the frame that made it is gone.
import java.util.function.IntSupplier;

public class CapturedState {
    static IntSupplier counter(int step) {
        int[] total = {0};
        return () -> total[0] += step;
    }

    public static void main(String[] args) {
        IntSupplier byOne = counter(1);
        IntSupplier byTen = counter(10);
        IntSupplier alias = byOne;

        for (int round = 0; round < 3; round++) {
            System.out.println(byOne.getAsInt() + " and " + byTen.getAsInt());
        }
        System.out.println("an alias shares the state: " + alias.getAsInt());
        System.out.println("a new lambda starts afresh: " + counter(1).getAsInt());
    }
}
