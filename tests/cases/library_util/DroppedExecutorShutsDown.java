// jdk: 8 17 25
// A single-thread executor that nobody holds any more stops its thread, so the program can end.
import java.util.concurrent.*;

public class DroppedExecutorShutsDown {
    public static void main(String[] args) throws Exception {
        Thread worker = Executors.newSingleThreadExecutor().submit(Thread::currentThread).get();
        System.out.println(worker.isAlive());
        System.gc();
        worker.join(2000);
        System.out.println(worker.isAlive());
    }
}
