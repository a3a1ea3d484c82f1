// flags: -Xmx128m
// Each edit keeps a copy of a short document.
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;

public class UndoHistory {
    public static void main(String[] args) {
        Stack<List<String>> history = new Stack<>();
        List<String> lines = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
        for (int edit = 0; ; edit++) {
            lines.set(edit % 5, new StringBuilder("edit ").append(edit).toString());
            history.push(new ArrayList<>(lines));
        }
    }
}
