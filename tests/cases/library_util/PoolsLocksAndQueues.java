// jdk: 8 17 25
// Executors, locks and queues, used so that the order of the output doesn't depend on scheduling.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class PoolsLocksAndQueues {
    static int plain;

    static void say(Object... parts) {
        System.out.println(Arrays.deepToString(parts));
    }

    static void fails(Callable<?> action) {
        try {
            say("gave", action.call());
        } catch (Exception e) {
            say(e.getClass().getSimpleName(), e.getCause());
        }
    }

    static void handOver(ExecutorService pool, BlockingQueue<Integer> queue) throws Exception {
        Future<Integer> sum = pool.submit(() -> {
            int total = 0;
            for (int next; (next = queue.take()) >= 0; ) total += next;
            return total;
        });
        for (int i = 0; i < 50; i++) queue.put(i);
        queue.put(-1);
        say(queue.getClass().getSimpleName(), sum.get(), queue.poll(5, TimeUnit.MILLISECONDS), queue.remainingCapacity());
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        say(pool.submit(() -> Thread.currentThread().getName()).get());
        handOver(pool, new ArrayBlockingQueue<>(3));
        handOver(pool, new LinkedBlockingQueue<>(2));
        handOver(pool, new SynchronousQueue<>());
        fails(() -> pool.submit(() -> { throw new IllegalStateException("broken"); }).get());
        Future<?> sleeper = pool.submit(() -> { Thread.sleep(60_000); return null; });
        fails(() -> sleeper.get(10, TimeUnit.MILLISECONDS));
        say(sleeper.cancel(true), sleeper.isDone());
        fails(sleeper::get);

        AtomicLong counter = new AtomicLong();
        ConcurrentMap<Integer, Integer> tally = new ConcurrentHashMap<>();
        List<Integer> shared = Collections.synchronizedList(new ArrayList<>()), copied = new CopyOnWriteArrayList<>();
        ReadWriteLock guard = new ReentrantReadWriteLock();
        Semaphore seats = new Semaphore(2, true);
        CyclicBarrier barrier = new CyclicBarrier(4, () -> say("all here", counter.get()));
        List<Callable<Integer>> jobs = new ArrayList<>();
        for (int job = 0; job < 4; job++) {
            jobs.add(() -> {
                for (int i = 0; i < 200; i++) {
                    seats.acquire();
                    counter.incrementAndGet();
                    tally.merge(i % 3, 1, Integer::sum);
                    shared.add(i);
                    seats.release();
                    Lock lock = i % 2 == 0 ? guard.writeLock() : guard.readLock();
                    lock.lock();
                    if (i % 2 == 0) plain++;
                    lock.unlock();
                    if (i % 100 == 99) copied.add(barrier.await());
                }
                return 1;
            });
        }
        say(pool.invokeAll(jobs).size(), tally, shared.size(), plain, Collections.frequency(copied, 3), seats.availablePermits());
        fails(() -> barrier.await(5, TimeUnit.MILLISECONDS));
        fails(barrier::await);

        ReentrantLock lock = new ReentrantLock();
        Condition ready = lock.newCondition();
        lock.lock();
        lock.lock();
        say(pool.submit(() -> lock.tryLock(5, TimeUnit.MILLISECONDS)).get(), ready.await(5, TimeUnit.MILLISECONDS), lock.getHoldCount());
        Thread.currentThread().interrupt();
        fails(() -> ready.awaitNanos(1000));
        fails(() -> pool.submit(lock::unlock).get());
        pool.shutdown();
        fails(() -> pool.submit(() -> 1));
        say(pool.awaitTermination(5, TimeUnit.SECONDS));

        CountDownLatch gate = new CountDownLatch(1), started = new CountDownLatch(2);
        ThreadPoolExecutor small = new ThreadPoolExecutor(1, 2, 1, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1));
        for (int i = 0; i < 4; i++) fails(() -> small.submit(() -> { started.countDown(); gate.await(); return 0; }).isDone());
        started.await();
        say(small.getPoolSize(), small.getActiveCount(), small.shutdownNow().size(), small.awaitTermination(5, TimeUnit.SECONDS));

        ScheduledExecutorService clock = Executors.newScheduledThreadPool(1);
        CountDownLatch ticks = new CountDownLatch(6);
        clock.scheduleAtFixedRate(ticks::countDown, 0, 10, TimeUnit.MILLISECONDS);
        Timer timer = new Timer();
        timer.schedule(new TimerTask() {
            public void run() {
                ticks.countDown();
            }
        }, 5, 10);
        ticks.await();
        timer.cancel();
        Future<String> late = clock.schedule(() -> Thread.currentThread().getName(), 30, TimeUnit.MILLISECONDS);
        clock.shutdown();
        say(late.get(), clock.awaitTermination(5, TimeUnit.SECONDS), TimeUnit.DAYS.toNanos(1 << 30), TimeUnit.SECONDS.convert(2500, TimeUnit.MILLISECONDS));
    }
}
