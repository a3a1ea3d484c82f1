// jdk: 17
// Trees: an immutable search tree copies a path on each insert while an old version stays alive.
public class PersistentTree {
    record Tree(Tree left, int key, Tree right) {}
    static Tree insert(Tree t, int key) {
        if (t == null) return new Tree(null, key, null);
        if (key < t.key()) return new Tree(insert(t.left(), key), t.key(), t.right());
        if (key > t.key()) return new Tree(t.left(), t.key(), insert(t.right(), key));
        return t;
    }
    static long weight(Tree t, int depth) {
        return t == null ? 0 : (long) t.key() * depth + weight(t.left(), depth + 1) + weight(t.right(), depth + 1);
    }
    public static void main(String[] args) {
        Tree current = null, snapshot = null;
        int seed = 42;
        for (int i = 0; i < 110_000; i++) {
            seed = seed * 1103515245 + 12345;
            current = insert(current, seed >>> 14);
            if (i == 30_000) snapshot = current;
        }
        System.out.println(weight(snapshot, 1) + " " + weight(current, 1));
    }
}
