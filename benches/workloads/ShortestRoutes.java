// jdk: 17
// Collections with boxing: Dijkstra over lists of Integer, a priority queue of Long and a set.
import java.util.*;

public class ShortestRoutes {
    public static void main(String[] args) {
        int towns = 30_000;
        List<List<Integer>> roads = new ArrayList<>();
        for (int t = 0; t < towns; t++)
            roads.add(List.of((t + 1) % towns, (t * 7 + 3) % towns, (t * 31 + 11) % towns));
        Set<Integer> settled = new HashSet<>();
        PriorityQueue<Long> frontier = new PriorityQueue<>();
        frontier.add(0L);
        long total = 0;
        while (!frontier.isEmpty()) {
            long entry = frontier.poll();
            int town = (int) (entry % towns);
            long distance = entry / towns;
            if (!settled.add(town)) continue;
            total += distance;
            for (int next : roads.get(town))
                if (!settled.contains(next)) frontier.add((distance + 1 + (town ^ next) % 20) * towns + next);
        }
        System.out.println(settled.size() + " " + total);
    }
}
