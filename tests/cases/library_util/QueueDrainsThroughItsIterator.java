// jdk: 8 25
// Taking the first element through a new iterator costs the same however long the queue is.
import java.util.*;
import java.util.concurrent.*;

public class QueueDrainsThroughItsIterator {
    public static void main(String[] args) {
        List<Queue<Integer>> queues = Arrays.asList(new ConcurrentLinkedQueue<>(), new LinkedBlockingQueue<>(),
            new ArrayBlockingQueue<>(30000), new ConcurrentLinkedDeque<>());
        for (Queue<Integer> jobs : queues) {
            for (int i = 0; i < 30000; i++) jobs.add(i);
            long sum = 0;
            while (!jobs.isEmpty()) {
                Iterator<Integer> walk = jobs.iterator();
                sum += walk.next();
                walk.remove();
            }
            System.out.println(sum);
        }
    }
}
