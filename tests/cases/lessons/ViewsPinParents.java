// jdk: 17
import java.util.*;
public class ViewsPinParents {
    public static void main(String[] args) {
        List<Integer> big = new ArrayList<>(Collections.nCopies(1000, 7));
        List<Integer> view = big.subList(0, 3), copy = new ArrayList<>(view);
        view.set(0, 1); big.add(2);
        try { view.size(); } catch (ConcurrentModificationException e) { System.out.println("stale view " + copy + big.get(0)); }
        String[] arr = {"a", "b"}; List<String> l = Arrays.asList(arr); arr[0] = "z"; System.out.println(l);
        int[][] grid = {{1, 2}, {3}}, shallow = grid.clone(); shallow[0][0] = 9;
        System.out.println(Arrays.deepToString(grid) + Arrays.mismatch(grid[0], new int[]{9, 3}) + Arrays.compare(grid[0], grid[1]));
        System.out.println(Collections.EMPTY_LIST == Collections.emptyList());
    }
}
