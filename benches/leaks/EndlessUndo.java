// flags: -Xmx128m
// Leak: each state links to the one before, so the newest keeps the whole chain alive.
public class EndlessUndo {
    static class State {
        final State previous;
        final long cursor;

        State(State previous, long cursor) {
            this.previous = previous;
            this.cursor = cursor;
        }
    }

    public static void main(String[] args) {
        State current = new State(null, 0);
        while (true) {
            current = new State(current, current.cursor + 1);
        }
    }
}
