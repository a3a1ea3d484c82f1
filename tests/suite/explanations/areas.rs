//! What maps, collections and comparisons say of locks, layouts and the areas beside the heap.

use super::{has_in_order, told};

#[test]
fn blocks_from_unsafe_have_a_total_that_is_apart_from_the_limit() {
    let program = "var field = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\");
        field.setAccessible(true);
        var raw = (sun.misc.Unsafe) field.get(null);
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (int i = 0; i < 30; i++) raw.allocateMemory(1 << 20);";
    has_in_order(
        &told(program, &["-XX:MaxDirectMemorySize=10m"]),
        &[
            "direct memory: 1 MiB of 10 MiB",
            "Unsafe's total: 30 MiB in 30 blocks, which MaxDirectMemorySize doesn't count",
            "1 MiB  from Unsafe",
        ],
    );
}

#[test]
fn a_collection_tells_of_the_method_area_and_the_pool_only_where_it_changed_them() {
    let program = "class A {} for (int i = 0; i < 40; i++) loadCopy(A.class); gc full; gc full;";
    for (jdk, store) in [("7", "  PermGen "), ("21", "  Metaspace ")] {
        let report = told(program, &["--jdk", jdk]);
        has_in_order(&report, &["unloaded 40 classes", store, " -> ", " freed", "(an estimate)"]);
        assert_eq!(report.matches(store).count(), 1);
    }

    let program = "String kept = String.valueOf(1000).intern();
        for (int i = 1001; i < 1006; i++) String.valueOf(i).intern();
        gc full; gc full;";
    let removed =
        r#"removed 5 unreachable strings from the string pool: "1001", "1002", "1003", … 2 more"#;
    assert_eq!(told(program, &[]).matches(removed).count(), 1);
    has_in_order(&told(program, &["--jdk", "6"]), &[removed, "  PermGen "]);
}

#[test]
fn a_comparison_tells_what_lives_elsewhere() {
    let program =
        "class A { static int[] table = new int[4]; } int[] a = A.table; String s = \"pooled\";";
    let report = told(program, &["--jdk", "6,7,8"]);
    insta::assert_snapshot!(report.split_once("== what differs").unwrap().1);
    assert!(told(program, &["--jdk", "11,17"]).ends_with("are the same\n"));
}

#[test]
fn threads_show_what_they_hold_and_wait_for() {
    let program = r#"
        Object monitor = new Object(), signal = new Object();
        var lock = new java.util.concurrent.locks.ReentrantLock();
        class Start { static Thread it(String name, Callable<?> task) {
            Thread thread = new Thread(new FutureTask<>(task), name);
            thread.setDaemon(true);
            thread.start();
            return thread;
        } }
        synchronized (monitor) {
            lock.lock();
            Thread blocked = Start.it("blocked", () -> { synchronized (monitor) { return null; } });
            Start.it("parked", () -> { lock.lock(); return null; });
            Start.it("waiting", () -> { synchronized (signal) { signal.wait(); return null; } });
            Start.it("joining", () -> { blocked.join(); return null; });
            Thread.sleep(100);
            snapshot;
        }"#;
    let report = told(program, &["--show", "stacks"]);
    let is_told = |line: &&str| {
        ["thread", "  holds", "  waits", "  parks"].iter().any(|it| line.starts_with(it))
    };
    let lines = report.lines().filter(is_told).map(|line| line.split(':').next().unwrap());
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn layouts_cover_the_library_and_arrays_and_split_the_header() {
    let program = "Object plain = new Object(); Long boxed = 1000L; long[] array = new long[1];
        class Worker extends Thread {} Worker worker = new Worker();";
    insta::assert_snapshot!(told(program, &["--jdk", "17", "--show", "method-area,layouts"]));

    let compact = told(program, &["-XX:+UseCompactObjectHeaders", "--show", "layouts"]);
    has_in_order(&compact, &["8 B  header", "hash in bits 11-41, class pointer in bits 42-63"]);
}

#[test]
fn with_layouts_an_object_shows_its_hash_and_lock() {
    let program = "Object o = new Object();
        System.out.println(Integer.toHexString(o.hashCode()));
        synchronized (o) { snapshot; }";
    let report = told(program, &["--show", "layouts"]);
    let hash = report.split_once("| ").unwrap().1.lines().next().unwrap();
    has_in_order(&report, &[&format!("Object#1  16 B  hash 0x{hash}  locked")]);
}
