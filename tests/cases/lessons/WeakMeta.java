// jdk: 25
import module java.base;

public class WeakMeta {
    record Session(String id) {}
    record Meta(Session owner) {}

    void main() throws InterruptedException {
        Map<Session, Meta> map = Collections.synchronizedMap(new WeakHashMap<>());
        var live = new Session("live");
        var trap = new Session("trap");
        map.put(live, new Meta(null));
        map.put(trap, new Meta(trap)); // the value keeps its own key alive
        map.put(new Session("gone"), new Meta(null));
        trap = null;
        System.gc();
        Thread.sleep(Duration.ofMillis(100));
        var keys = new ArrayList<>(map.keySet());
        keys.sort(Comparator.comparing(Session::id).reversed());
        IO.println(keys);
        IO.println(keys.getFirst().id() + " should have gone");
        Reference.reachabilityFence(live);
    }
}
