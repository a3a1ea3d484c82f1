// Shows Dijkstra's algorithm with adjacency lists and a PriorityQueue.
import java.util.*;

public class ShortestPaths {
    record Edge(int to, int cost) {}

    public static void main(String[] args) {
        int n = 35_000;
        Random random = new Random(9);
        List<List<Edge>> graph = new ArrayList<>();
        for (int v = 0; v < n; v++) {
            List<Edge> edges = new ArrayList<>();
            edges.add(new Edge((v + 1) % n, 100));
            for (int k = 0; k < 4; k++) edges.add(new Edge(random.nextInt(n), 1 + random.nextInt(99)));
            graph.add(edges);
        }
        int[] distance = new int[n];
        Arrays.fill(distance, Integer.MAX_VALUE);
        distance[0] = 0;
        Queue<Edge> queue = new PriorityQueue<>(Comparator.comparingInt(Edge::cost));
        queue.add(new Edge(0, 0));
        while (!queue.isEmpty()) {
            Edge here = queue.poll();
            if (here.cost() > distance[here.to()]) continue;
            for (Edge edge : graph.get(here.to())) {
                int cost = here.cost() + edge.cost();
                if (cost < distance[edge.to()]) {
                    distance[edge.to()] = cost;
                    queue.add(new Edge(edge.to(), cost));
                }
            }
        }
        System.out.println(Arrays.stream(distance).asLongStream().sum());
    }
}
