//! An area that runs out names who holds it.

use super::{case, has_in_order, told};

/// The paragraph that explains the error.
fn explanation(report: &str) -> &str {
    let (_, from) =
        report.split_once(" ends with ").unwrap_or_else(|| panic!("no error in\n{report}"));
    from.split("\n\n").next().unwrap()
}

#[track_caller]
fn explains(flags: &str, program: &str, pieces: &[&str]) -> String {
    let report = told(&format!("---\nflags: {flags}\n---\n{program}"), &[]);
    has_in_order(explanation(&report), pieces);
    explanation(&report).to_owned()
}

#[test]
#[ignore = "fills a heap with small objects, which wants an optimised build"]
fn optimised_the_largest_holder_comes_first() {
    let report = case("blames-a-buffer.jmem", &[]).stdout;
    let pieces = [
        "HashMap#1 holds",
        "static A.leak",
        "String",
        "line 5",
        "byte[]#1 holds 6.0 MiB",
        "A.buffer",
    ];
    has_in_order(explanation(&report), &pieces);
}

#[test]
fn a_bystander_is_not_named() {
    let report = case("blames-a-bystander.jmem", &[]).stdout;
    has_in_order(
        explanation(&report),
        &["LinkedList#1 holds 17.", "static A.leak", "byte[]", "line 6"],
    );
    assert!(!explanation(&report).contains("warm"));
}

#[test]
fn metadata_and_direct_memory_are_booked_to_what_holds_the_loaders_and_buffers() {
    let report = case("blames-one-class.jmem", &[]).stdout;
    has_in_order(
        explanation(&report),
        &["ArrayList#1 holds", "local leak", "its loader", "line 8", "estimates"],
    );
    assert!(!explanation(&report).contains("Q.one"));

    let report = case("blames-one-direct-buffer.jmem", &[]).stdout;
    has_in_order(
        explanation(&report),
        &["ArrayList#1 holds 8 MiB (80%)", "local l", "2 MiB (20%)", "C.one"],
    );
}

#[test]
fn pooled_strings_that_fill_permgen_are_booked_to_their_list() {
    let program = "List<String> all = new ArrayList<String>();
        for (int i = 0; ; i++) all.add(String.valueOf(i).intern());";
    let report = told(program, &["--jdk", "6", "-XX:MaxPermSize=4m"]);
    has_in_order(
        explanation(&report),
        &["PermGen has no room", "ArrayList#1 holds", "local all", "× String"],
    );
}

#[test]
fn a_backlog_of_finalizers_is_named() {
    let report = case("finalizer-backlog.jmem", &[]).stdout;
    has_in_order(
        explanation(&report),
        &["a backlog of 18", "awaiting finalize holds 17.", "byte[]", "F.<init>"],
    );
}

#[test]
fn buffers_that_wait_for_a_collection_are_called_garbage() {
    let flags = "-XX:MaxDirectMemorySize=4m -XX:+DisableExplicitGC";
    let pieces = ["garbage that no collection has found yet holds 4 MiB (100%)"];
    explains(flags, "while (true) ByteBuffer.allocateDirect(1 << 20);", &pieces);
}

#[test]
fn a_slot_whose_block_has_ended_is_named_for_its_variable() {
    let report = case("LastLocalOfABlock.java", &["-Xmx256m", "--jvm=textbook"]).stdout;
    has_in_order(
        &report,
        &["local first (out of scope)", "first -> byte[]#1  out of scope, but still a root"],
    );
}

#[test]
fn what_two_roots_share_has_a_path_from_each() {
    let program = "class Item { byte[] data = new byte[5000]; }
        List<Item> list = new ArrayList<>(); Set<Item> set = new HashSet<>();
        while (true) { Item item = new Item(); list.add(item); set.add(item); }";
    explains(
        "-Xmx10m",
        program,
        &[
            " × Item hold ",
            "kept alive by Main.main's local list",
            "and also by Main.main's local set",
        ],
    );
}

#[test]
fn an_object_with_two_large_fields_is_told_as_those() {
    let program = "class App { static App it = new App(); List<byte[]> a = new ArrayList<>(), b = new LinkedList<>(); }
        while (true) { App.it.a.add(new byte[4000]); App.it.b.add(new byte[3000]); }";
    explains(
        "-Xmx10m",
        program,
        &["ArrayList#1 holds", "App#1.a ->", "LinkedList#1 holds", "App#1.b ->"],
    );
}

#[test]
fn a_leaked_loader_is_reached_through_an_instance_and_its_class() {
    let program =
        "public class Plugin { static byte[] table = new byte[1 << 20]; public Plugin() {} }
        List<Object> kept = new ArrayList<>();
        while (true) kept.add(loadCopy(Plugin.class).getDeclaredConstructor().newInstance());";
    let chain =
        "Plugin#1 -> its class Plugin -> its loader CopyLoader#1 -> static Plugin.table -> byte[]#";
    explains("-Xmx10m", program, &["local kept", chain]);
}

#[test]
fn the_line_behind_the_librarys_objects_is_that_of_the_leak_and_not_of_the_warm_up() {
    let program =
        "List<Integer> warm = new ArrayList<>(); for (int i = 0; i < 8000; i++) warm.add(i);
        Map<Integer, Integer> leak = new HashMap<>();
        for (int i = 0; ; i++) leak.put(i, i);";
    explains(
        "-Xmx6m",
        program,
        &["local leak", "HashMap.Node (", "made in Main.main at line 6, going by a sample"],
    );
}

#[test]
fn free_bytes_that_are_out_of_reach_are_accounted_for() {
    let flags = "-Xms20m -Xmx20m -Xmn10m";
    let program = "byte[] a = new byte[7 << 20], b = new byte[6 << 20], c = new byte[4 << 20];";
    explains(
        flags,
        program,
        &["out of its reach", "MiB in eden", "MiB in old", "1 MiB in a survivor space"],
    );

    let program = "byte[] small = new byte[1 << 20], large = new byte[12 << 20];";
    assert!(!explains(flags, program, &["the largest has at most 10 MiB"]).contains("small"));
    let program = "byte[] small = new byte[1 << 20], large = new byte[64 << 20];";
    assert!(!explains(flags, program, &["more than all of it"]).contains("small"));
}

#[test]
fn a_stopped_run_says_what_grows_and_who_holds_it_or_that_nothing_does() {
    let stopped =
        |program: &str| told(&format!("---\nends: false\n---\n{program}"), &["--budget", "4m"]);
    let slow_leak = "byte[] buffer = new byte[8 << 20]; List<byte[]> leak = new ArrayList<>();
        for (int i = 0; ; i++) if (i % 1000 == 0) leak.add(new byte[100]);";
    let report = stopped(slow_leak);
    has_in_order(
        &report,
        &["still growing: ", "byte[]", "ArrayList#1 holds", "of the newer objects", "local leak"],
    );
    assert!(!report.contains("local buffer"));

    let counts_too =
        "Map<Integer, Long> hits = new HashMap<>(); StringBuilder log = new StringBuilder();
        for (long i = 1000; ; i++) { hits.put((int) i % 100, i); if (i % 20 == 0) log.append(i); }";
    let report = stopped(counts_too);
    assert!(report.contains("local log") && !report.contains("local hits"), "{report}");

    has_in_order(&stopped("while (true) new int[100].clone();"), &["nothing is growing"]);
}

#[test]
fn a_buffer_that_doubles_is_growing_whenever_it_last_did() {
    let spec = "---\nends: false\n---\nStringBuilder log = new StringBuilder(); while (true) log.append('x');";
    for budget in ["1000k", "1200k", "1400k", "1700k"] {
        has_in_order(&told(spec, &["--budget", budget]), &["still growing: ", "local log"]);
    }
}

#[test]
fn under_g1_the_free_bytes_are_behind_humongous_objects_or_in_too_few_regions() {
    let flags = "-XX:+UseG1GC -Xms20m -Xmx20m";
    let program = "List<byte[]> all = new ArrayList<>(); while (true) all.add(new byte[1 << 20]);";
    explains(flags, program, &["MiB behind humongous objects", "ArrayList#1 holds", "local all"]);
}

#[test]
fn a_thread_local_s_value_is_reached_from_its_thread() {
    let program = "class Context { static ThreadLocal<List<byte[]>> all = ThreadLocal.withInitial(ArrayList::new); }
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(() -> { while (true) Context.all.get().add(new byte[50_000]); });
        pool.shutdown();";
    let path = "kept alive by thread pool-1-thread-1 -> Thread#1.threadLocals";
    has_in_order(&told(program, &["-Xmx8m"]), &[path]);
}

#[test]
fn an_opaque_object_is_blamed_whole_and_its_insides_are_not_shown() {
    let program = "var sorted = new ConcurrentSkipListMap<Integer, byte[]>();
        for (int i = 0; ; i++) sorted.put(i, new byte[50_000]);";
    let report = told(program, &["-Xmx8m", "--show", "stacks,holders"]);
    has_in_order(
        &report,
        &["ConcurrentSkipListMap#1 holds", "ConcurrentSkipListMap#1.… -> byte[]#"],
    );
    assert!(!report.split_once(" ends with ").unwrap().1.contains("TreeMap"), "{report}");
}
