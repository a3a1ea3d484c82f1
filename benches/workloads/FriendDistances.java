// Measures degrees of separation in a social network by breadth-first search on collections.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;

public class FriendDistances {
    static final int PEOPLE = 3000;
    static final int SEARCHES = 115;

    static long totalDistance(List<List<Integer>> friends, int start) {
        Map<Integer, Integer> distance = new HashMap<>();
        Queue<Integer> queue = new ArrayDeque<>();
        distance.put(start, 0);
        queue.add(start);
        long total = 0;
        while (!queue.isEmpty()) {
            int person = queue.remove();
            int steps = distance.get(person);
            total += steps;
            for (int friend : friends.get(person)) {
                if (!distance.containsKey(friend)) {
                    distance.put(friend, steps + 1);
                    queue.add(friend);
                }
            }
        }
        return total;
    }

    public static void main(String[] args) {
        List<List<Integer>> friends = new ArrayList<>();
        for (int i = 0; i < PEOPLE; i++) {
            friends.add(new ArrayList<>());
        }
        Random random = new Random(17);
        for (int i = 0; i < PEOPLE * 3; i++) {
            int first = random.nextInt(PEOPLE);
            int second = random.nextInt(PEOPLE);
            friends.get(first).add(second);
            friends.get(second).add(first);
        }
        long total = 0;
        for (int start = 0; start < SEARCHES; start++) {
            total += totalDistance(friends, start);
        }
        System.out.println("Sum of distances: " + total);
    }
}
