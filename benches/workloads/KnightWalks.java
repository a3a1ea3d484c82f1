// Counts by recursive backtracking the knight's walks that never visit a square twice.
public class KnightWalks {
    static final int SIZE = 6;
    static final int MOVES = 13;
    static final int[] ROW_STEP = {2, 1, -1, -2, -2, -1, 1, 2};
    static final int[] COL_STEP = {1, 2, 2, 1, -1, -2, -2, -1};

    static boolean isFree(boolean[][] visited, int row, int col) {
        return row >= 0 && row < SIZE && col >= 0 && col < SIZE && !visited[row][col];
    }

    static long count(boolean[][] visited, int row, int col, int movesLeft) {
        if (movesLeft == 0) {
            return 1;
        }
        visited[row][col] = true;
        long walks = 0;
        for (int i = 0; i < ROW_STEP.length; i++) {
            int nextRow = row + ROW_STEP[i];
            int nextCol = col + COL_STEP[i];
            if (isFree(visited, nextRow, nextCol)) {
                walks += count(visited, nextRow, nextCol, movesLeft - 1);
            }
        }
        visited[row][col] = false;
        return walks;
    }

    public static void main(String[] args) {
        long walks = count(new boolean[SIZE][SIZE], 0, 0, MOVES);
        System.out.println("Walks of " + MOVES + " moves: " + walks);
    }
}
