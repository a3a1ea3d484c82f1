// jdk: 17 25
// Interrupts, timed waits, parking, handlers, daemons and shutdown hooks.
import java.util.concurrent.locks.LockSupport;

public class ThreadsMeet {
    static final Object LOCK = new Object();
    static int counted;

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
        System.out.println(thread.getName() + " is " + state);
    }

    static synchronized void count() {
        counted++;
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread sleeper = new Thread(() -> {
            try {
                Thread.sleep(5000);
            } catch (InterruptedException e) {
                System.out.println(e + " " + Thread.currentThread().isInterrupted());
            }
        }, "sleeper");
        sleeper.start();
        await(sleeper, Thread.State.TIMED_WAITING);
        sleeper.join(20);
        System.out.println(sleeper.isAlive());
        sleeper.interrupt();
        sleeper.join();

        Thread waiter = new Thread(() -> {
            synchronized (LOCK) {
                synchronized (LOCK) {
                    try {
                        LOCK.wait();
                    } catch (InterruptedException e) {
                        System.out.println(e + " " + Thread.holdsLock(LOCK));
                    }
                }
                System.out.println(Thread.holdsLock(LOCK));
            }
        }, "waiter");
        waiter.start();
        await(waiter, Thread.State.WAITING);
        synchronized (LOCK) {
            waiter.interrupt();
            await(waiter, Thread.State.BLOCKED);
        }
        waiter.join();
        synchronized (LOCK) {
            LOCK.wait(10);
        }

        Thread parker = new Thread(() -> LockSupport.park(), "parker");
        parker.start();
        await(parker, Thread.State.WAITING);
        LockSupport.unpark(parker);
        parker.join();
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();

        Thread[] counters = new Thread[4];
        for (int i = 0; i < counters.length; i++) {
            counters[i] = new Thread(() -> {
                for (int n = 0; n < 3000; n++) count();
            });
            counters[i].start();
        }
        for (Thread counter : counters) counter.join();
        System.out.println(counted + " " + counters[3].getName() + " " + counters[3].getThreadGroup());

        Thread failing = new Thread(() -> {
            throw new IllegalStateException("handled");
        });
        failing.setUncaughtExceptionHandler((thread, error) -> System.out.println(thread.getName() + " " + error));
        failing.start();
        failing.join();
        try {
            failing.start();
        } catch (IllegalThreadStateException e) {
            System.out.println(e);
        }

        Thread daemon = new Thread(() -> {
            while (true) LockSupport.parkNanos(1000000);
        });
        daemon.setDaemon(true);
        daemon.start();
        Thread main = Thread.currentThread();
        new Thread(() -> {
            await(main, Thread.State.TERMINATED);
            System.exit(3);
        }).start();
    }
}
