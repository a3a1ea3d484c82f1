// jdk: 25
import module java.base;
public class ModuleImportCopies {
    public static void main(String[] args) {
        List<StringBuilder> live = new ArrayList<>(List.of(new StringBuilder("a")));
        var view = Collections.unmodifiableList(live); var snap = List.copyOf(live);
        live.add(new StringBuilder("b")); live.getFirst().repeat("!", 2);
        IO.println(view + " " + snap + " " + (List.copyOf(snap) == snap));
        try { snap.clear(); } catch (UnsupportedOperationException _) { IO.println("frozen"); }
    }
}
