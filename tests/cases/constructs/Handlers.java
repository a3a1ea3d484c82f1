// jdk: 7 8 11 17 21 25
// Every way out of try, finally, try-with-resources and synchronized.
package constructs.handlers;

public class Handlers {
    static StringBuilder log = new StringBuilder();
    static final Object LOCK = new Object();

    static class Door implements AutoCloseable {
        final String name;
        Door(String name) { this.name = name; log.append("+" + name); }
        public void close() { log.append("-" + name); if (name.equals("bad")) throw new IllegalStateException("stuck"); }
    }

    static void fail(int n) { if (n == 1) throw new IllegalArgumentException("one"); if (n == 2) throw new Error("two"); }

    static long overriding(int n) {
        try { fail(n); return 1; } catch (IllegalArgumentException | IllegalStateException e) { return 2; } finally { if (n == 2) return 3; }
    }

    static int nested(int n) {
        int result = 0;
        for (int i = 0; i < 4; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == n) break;
                    fail(i);
                    if (n == 0) return result;
                } catch (RuntimeException e) { result += 10; continue; }
                finally { long mark = i; log.append(mark); }
            } catch (Error e) { result += 100; }
            finally { try { fail(n); } catch (Throwable t) { result++; } }
        }
        return result;
    }

    static void emptyParts() {
        try { } finally { log.append('a'); }
        try { log.append('b'); } finally { }
        try { } catch (RuntimeException e) { log.append('c'); }
        try { log.append('d'); } catch (RuntimeException e) { } finally { }
        try { int unused; } catch (RuntimeException e) { log.append('e'); } finally { log.append('f'); }
        try { fail(1); } catch (IllegalArgumentException e) { } catch (RuntimeException e) { }
        synchronized (LOCK) { }
        done: try { break done; } finally { log.append('g'); }
        while (true) { try { throw new Error(); } finally { break; } }
    }

    static double locked(int n) {
        for (int i = 0; i < 3; i++) {
            synchronized (LOCK) {
                if (i == 0) continue;
                synchronized (log) { if (n == 0) return 0.5; if (n == 3) break; fail(n); }
            }
        }
        synchronized (Handlers.class) { try { return 1.5; } finally { log.append('s'); } }
    }

    static Door open(String name) { return name == null ? null : new Door(name); }

    static String resources(int n, String second) {
        try (Door first = new Door("a"); Door other = open(second)) {
            if (n == 0) return "early";
            fail(n);
        } catch (IllegalArgumentException e) {
            return e.getMessage() + e.getSuppressed().length;
        } finally { log.append('|'); }
        for (int i = 0; i < 2; i++) try (Door door = open("b")) { if (i == 0) continue; break; }
        try (Door unused = new Door("c")) { }
        return "late";
    }

    static void alwaysThrows() { try (Door door = new Door("bad")) { throw new Error("body"); } }

    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) {
            log.append(overriding(n)).append(' ').append(nested(n)).append(' ');
            try { log.append(locked(n)); } catch (Throwable t) { log.append(t.getMessage()); }
            for (String second : new String[] {null, "bad"}) {
                try { log.append(resources(n, second)); } catch (Throwable t) { log.append(t.getMessage()); }
            }
            System.out.println(log); log.setLength(0);
        }
        emptyParts();
        System.out.println(log);
        try { alwaysThrows(); } catch (Error e) { e.printStackTrace(); }
    }
}
