// jdk: 11 21 25
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class PhasesStampsAndFlows {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static class Account {
        volatile int count;
        volatile long total;
        volatile String owner;
        int plain;
    }

    static String state(Object it) { return it.toString().replaceAll("^[^\\[]*", ""); }

    static void phases() throws Exception {
        Phaser phaser = new Phaser(1) {
            protected boolean onAdvance(int phase, int parties) {
                System.out.println("advance " + phase + " " + parties);
                return phase == 2;
            }
        };
        phaser.register();
        Thread other = new Thread(() -> { while (!phaser.isTerminated()) phaser.arriveAndAwaitAdvance(); });
        other.start();
        while (!phaser.isTerminated()) phaser.arriveAndAwaitAdvance();
        other.join();
        show("ended", () -> phaser.getPhase() + " " + new Phaser(1).arriveAndAwaitAdvance());
        Phaser root = new Phaser(), child = new Phaser(root, 2);
        show("tree", () -> child.arrive() + state(child) + state(root) + child.arriveAndDeregister() + state(child));
        show("late", () -> root.awaitAdvanceInterruptibly(1, 5, TimeUnit.MILLISECONDS));
        show("last", () -> child.arriveAndDeregister() + " " + root.isTerminated() + root.register());
        show("nobody", () -> {
            try {
                return new Phaser().arrive();
            } catch (IllegalStateException failure) {
                return failure.getMessage().replaceAll("@\\w+", "");
            }
        });
    }

    static void stamps() {
        StampedLock lock = new StampedLock();
        long hope = lock.tryOptimisticRead(), first = lock.readLock(), second = lock.tryReadLock();
        show("read", () -> hope + " " + first + " " + second + state(lock) + lock.validate(hope) + lock.tryWriteLock() + lock.tryConvertToWriteLock(first));
        lock.unlockRead(second);
        long write = lock.tryConvertToWriteLock(first);
        show("write", () -> write + state(lock) + lock.validate(hope) + lock.tryOptimisticRead() + lock.asReadLock().tryLock());
        long read = lock.tryConvertToReadLock(write);
        show("down", () -> read + " " + lock.tryConvertToOptimisticRead(read) + state(lock));
        show("stale", () -> { lock.unlockWrite(write); return null; });
        ReentrantLock plain = new ReentrantLock();
        Condition condition = plain.newCondition();
        show("unheld", () -> plain.hasWaiters(condition));
        plain.lock();
        show("until", () -> condition.awaitUntil(new Date(0)) + " " + plain.getWaitQueueLength(condition) + state(new ReentrantReadWriteLock()));
    }

    static void atomics() {
        Account account = new Account();
        AtomicIntegerFieldUpdater<Account> count = AtomicIntegerFieldUpdater.newUpdater(Account.class, "count");
        AtomicReferenceFieldUpdater<Account, String> owner = AtomicReferenceFieldUpdater.newUpdater(Account.class, String.class, "owner");
        show("fields", () -> count.incrementAndGet(account) + " " + count.accumulateAndGet(account, 5, Math::max) + owner.compareAndSet(account, null, "me")
                + AtomicLongFieldUpdater.newUpdater(Account.class, "total").getAndAdd(account, 1L << 40) + account.total + owner.getAndSet(account, "you"));
        for (String field : List.of("plain", "total", "none")) show(field, () -> AtomicIntegerFieldUpdater.newUpdater(Account.class, field));
        AtomicLongArray longs = new AtomicLongArray(new long[] {1, 2});
        show("arrays", () -> longs.updateAndGet(0, n -> n << 40) + " " + longs.compareAndExchange(1, 2, 3) + longs
                + new AtomicReferenceArray<>(new String[] {"a"}).accumulateAndGet(0, "b", String::concat) + new AtomicInteger(1).compareAndExchange(2, 3));
        AtomicMarkableReference<String> marked = new AtomicMarkableReference<>("a", false);
        DoubleAdder sum = new DoubleAdder();
        DoubleAccumulator most = new DoubleAccumulator(Math::max, 1);
        sum.add(1.5);
        most.accumulate(2.5);
        show("others", () -> marked.attemptMark("a", true) + " " + marked.isMarked() + sum + " " + sum.longValue() + " " + most.getThenReset() + most);
    }

    static void collections() throws Exception {
        ConcurrentHashMap<String, Integer> map = new ConcurrentHashMap<>(Map.of("a", 1, "b", 2, "c", 3));
        map.forEach(Long.MAX_VALUE, (key, n) -> n > 1 ? key : null, System.out::println);
        show("bulk", () -> map.reduceValues(1, Integer::sum) + " " + map.search(1, (key, n) -> n == 2 ? key : null) + map.reduceValuesToLong(1, n -> n, 0, Long::sum)
                + map.reduceKeys(9, String::length, Integer::sum) + map.reduce(9, (key, n) -> key + n, String::concat) + map.keySet(0).add("d") + map);
        show("absent", () -> new CopyOnWriteArrayList<>(List.of(1)).addAllAbsent(List.of(1, 2, 2)));
        TransferQueue<String> queue = new LinkedTransferQueue<>();
        show("nobody", () -> queue.tryTransfer("a") + " " + queue.tryTransfer("b", 5, TimeUnit.MILLISECONDS) + queue);
        Thread taker = new Thread(() -> show("took", queue::take));
        taker.start();
        queue.transfer("c");
        taker.join();
    }

    static void flows() throws Exception {
        CountDownLatch ended = new CountDownLatch(1);
        CompletableFuture<Void> consumed;
        List<Integer> all = new ArrayList<>();
        SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(ForkJoinPool.commonPool(), 3);
        publisher.subscribe(new Flow.Subscriber<Integer>() {
            Flow.Subscription subscription;

            public void onSubscribe(Flow.Subscription given) { (subscription = given).request(1); }
            public void onNext(Integer item) { show("item", () -> item); subscription.request(1); }
            public void onError(Throwable failure) {}
            public void onComplete() { ended.countDown(); }
        });
        consumed = publisher.consume(all::add);
        for (int i = 0; i < 7; i++) publisher.submit(i);
        publisher.close();
        ended.await();
        show("consumed", () -> consumed.get() + " " + all + publisher.getMaxBufferCapacity());
        show("closed", () -> publisher.submit(9));
    }

    public static void main(String[] args) throws Exception {
        phases();
        stamps();
        atomics();
        collections();
        flows();
    }
}
