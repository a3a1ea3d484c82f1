// flags: -Xmx128m
// Leak: jobs join a LinkedList queue three times as fast as they leave it.
import java.util.LinkedList;
import java.util.Queue;

public class GrowingBacklog {
    record Job(long number, String title) { }

    public static void main(String[] args) {
        Queue<Job> waiting = new LinkedList<>();
        long next = 0;
        while (true) {
            for (int i = 0; i < 3; i++) {
                waiting.offer(new Job(next, "print job " + next));
                next++;
            }
            waiting.poll();
        }
    }
}
