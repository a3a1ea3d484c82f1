// Shows that a two-dimensional array holds references to rows, which clone() does not copy.
import java.util.Arrays;

public class ShallowGrid {
    static int[][] deepCopy(int[][] source) {
        int[][] copy = new int[source.length][];
        for (int row = 0; row < source.length; row++) {
            copy[row] = Arrays.copyOf(source[row], source[row].length);
        }
        return copy;
    }

    public static void main(String[] args) {
        int[][] grid = {{1, 2, 3}, {4, 5, 6}};
        int[][] shallow = grid.clone();
        int[][] deep = deepCopy(grid);

        grid[0][0] = 99;
        grid[1] = new int[] {7, 8};

        System.out.println("original: " + Arrays.deepToString(grid));
        System.out.println("shallow: " + Arrays.deepToString(shallow));
        System.out.println("deep: " + Arrays.deepToString(deep));
    }
}
