// Shows recursive backtracking by counting the solutions of the N queens puzzle.
public class Queens {
    static int place(int row, int n, boolean[] columns, boolean[] rising, boolean[] falling) {
        if (row == n) return 1;
        int solutions = 0;
        for (int c = 0; c < n; c++) {
            if (columns[c] || rising[row + c] || falling[row - c + n]) continue;
            columns[c] = rising[row + c] = falling[row - c + n] = true;
            solutions += place(row + 1, n, columns, rising, falling);
            columns[c] = rising[row + c] = falling[row - c + n] = false;
        }
        return solutions;
    }

    public static void main(String[] args) {
        int total = 0;
        for (int n = 4; n <= 11; n++) {
            total += place(0, n, new boolean[n], new boolean[2 * n], new boolean[2 * n]);
        }
        for (int round = 0; round < 4; round++) {
            total += place(0, 10, new boolean[10], new boolean[20], new boolean[20]);
        }
        System.out.println(total);
    }
}
