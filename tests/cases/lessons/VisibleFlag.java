// jdk: 8
public class VisibleFlag {
    private static volatile boolean stop; private static volatile VisibleFlag one;
    static VisibleFlag get() { if (one == null) synchronized (VisibleFlag.class) { if (one == null) { System.out.println("只创建一次"); one = new VisibleFlag(); } } return one; }
    public static void main(String[] args) throws InterruptedException {
        ThreadGroup g = new ThreadGroup("workers");
        for (int i = 0; i < 3; i++) new Thread(g, new Runnable() { public void run() { get(); while (!stop) try { Thread.sleep(5); } catch (InterruptedException e) { return; } } }).start();
        Thread.sleep(100);
        Thread[] all = new Thread[g.activeCount()]; g.enumerate(all);
        stop = true;
        for (Thread t : all) t.join();
        System.out.println(all.length + " 个线程看到了修改");
    }
}
