// jdk: 8
import java.util.*;
public class ObserverLeak {
    static class Ticker extends Observable { void tick(int n) { setChanged(); notifyObservers(n); } }
    public static void main(String[] args) {
        Ticker t = new Ticker();
        for (int i = 0; i < 3; i++) {
            final int id = i;
            t.addObserver(new Observer() {
                byte[] state = new byte[1024];
                public void update(Observable o, Object arg) { System.out.println("window " + id + " got " + arg); }
            });
        }
        t.tick(7);
        System.out.println(t.countObservers());
        t.deleteObservers();
        System.out.println(t.countObservers());
    }
}
