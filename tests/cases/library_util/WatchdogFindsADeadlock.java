// jdk: 7 8 11 17 21 25
// The thread bean finds circles of monitors and of locks, and says who waits for whom.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;

public class WatchdogFindsADeadlock {
    static void start(String name, final Object first, final Object second, final CountDownLatch both) {
        Thread thread = new Thread(name) {
            public void run() {
                if (first instanceof Lock) {
                    ((Lock) first).lock();
                    meet(both);
                    ((Lock) second).lock();
                }
                synchronized (first) {
                    meet(both);
                    synchronized (second) { System.out.println("never"); }
                }
            }
        };
        thread.setDaemon(true);
        thread.start();
    }

    static void meet(CountDownLatch both) {
        both.countDown();
        try { both.await(); } catch (InterruptedException e) { }
    }

    static void circle(String one, String other, Object a, Object b) throws Exception {
        CountDownLatch both = new CountDownLatch(2);
        start(one, a, b, both);
        start(other, b, a, both);
        Thread.sleep(300);
    }

    public static void main(String[] args) throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        System.out.println(bean.findDeadlockedThreads() == null);
        circle("left", "right", new Object(), new Object());
        for (ThreadInfo info : bean.getThreadInfo(bean.findDeadlockedThreads(), true, true)) {
            System.out.print(info.toString().replaceAll("@\\w+|Id=\\d+|app//", ""));
        }
        circle("up", "down", new ReentrantLock(), new ReentrantLock());
        System.out.println(bean.findMonitorDeadlockedThreads().length);
        for (ThreadInfo info : bean.getThreadInfo(bean.findDeadlockedThreads())) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " " + info.getLockOwnerName()
                + " " + info.getLockInfo().getClassName() + " " + info.getStackTrace().length);
        }
        TreeSet<String> all = new TreeSet<String>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            all.add(thread.getName() + " " + thread.getPriority() + " " + thread.isDaemon() + " " + thread.isAlive() + " " + thread.getState());
        }
        for (String line : all) System.out.println(line);
        System.out.println(bean.getThreadCount() == all.size());
        System.out.println(Thread.getAllStackTraces().get(Thread.currentThread())[2].getMethodName());
    }
}
