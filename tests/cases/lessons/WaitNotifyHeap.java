// jdk: 8
import java.util.*;
public class WaitNotifyHeap {
    private final Queue<int[]> box = new LinkedList<int[]>();
    synchronized void put(int[] a) throws InterruptedException { while (box.size() == 2) wait(); box.add(a); notifyAll(); }
    synchronized int[] take() throws InterruptedException { while (box.isEmpty()) wait(); notifyAll(); return box.remove(); }
    public static void main(String[] args) throws Exception {
        final WaitNotifyHeap h = new WaitNotifyHeap();
        new Thread("producer") { public void run() { try { for (int i = 0; i < 5; i++) h.put(new int[]{i}); } catch (InterruptedException e) { interrupt(); } } }.start();
        for (int i = 0; i < 5; i++) System.out.print(h.take()[0]);
        Integer lock = 1000; synchronized (lock) { lock++; System.out.println(" " + Thread.holdsLock(lock)); }
    }
}
