// jdk: 8 11 17 21 25
import java.text.NumberFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class BitsMoneyAndMeetings {
    public static void main(String[] args) throws Exception {
        BitSet bits = BitSet.valueOf(new long[] {11, 1, 0});
        System.out.println(bits + " " + bits.size() + " " + Arrays.toString(bits.toByteArray()) + " " + bits.stream().sum());
        BitSet fromBytes = BitSet.valueOf(new byte[] {-128, 1, 0, 0, 0, 0, 0, 0, 0});
        System.out.println(fromBytes + " " + fromBytes.size() + " " + BitSet.valueOf(new long[1]).size());

        NumberFormat money = NumberFormat.getCurrencyInstance();
        System.out.println(money.format(1234.565) + " " + money.format(-3) + " " + money.format(0));
        System.out.println(NumberFormat.getCurrencyInstance(Locale.UK).format(-0.5));

        int[] ints = new int[5];
        long[] longs = new long[2];
        double[] doubles = new double[2];
        String[] words = new String[2];
        Arrays.parallelSetAll(ints, i -> i * i);
        Arrays.parallelSetAll(longs, i -> -i);
        Arrays.parallelSetAll(doubles, i -> i / 2.0);
        Arrays.parallelSetAll(words, i -> "w" + i);
        System.out.println(Arrays.deepToString(new Object[] {ints, longs, doubles, words}));

        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
        lock.writeLock().lock();
        lock.readLock().lock();
        lock.readLock().lock();
        System.out.println(lock.isFair() + " " + lock.getReadHoldCount() + " " + lock.getWriteHoldCount());

        Exchanger<Integer> meeting = new Exchanger<>();
        LongAccumulator most = new LongAccumulator(Math::max, -1);
        Thread partner = new Thread(() -> {
            try {
                for (int i = 0; i < 20; i++) most.accumulate(meeting.exchange(-i) + lock.getReadHoldCount() + lock.getWriteHoldCount());
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
        });
        try {
            meeting.exchange(99, 2, TimeUnit.MILLISECONDS);
        } catch (TimeoutException alone) {
            System.out.println(alone);
        }
        try {
            Thread.currentThread().interrupt();
            meeting.exchange(98);
        } catch (InterruptedException stopped) {
            System.out.println(stopped);
        }
        partner.start();
        int sum = 0;
        for (int i = 0; i < 20; i++) sum += meeting.exchange(i);
        partner.join();
        System.out.println(sum + " " + most + " " + most.getThenReset() + " " + most.get());
    }
}
