//! Frame sizes, overflows, and the models of stacks that HotSpot doesn't have.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::output;

/// A recursive method with the frame that `stack-depths.tsv` gives this name.
fn shape(name: &str) -> String {
    let locals = |count: u32| (0..count).map(|it| format!("int v{it} = 0; ")).collect::<String>();
    let (header, body, call) = match name {
        "bare" => ("static void f()", "f();".to_owned(), "f()"),
        "instance" => ("void f()", "f();".to_owned(), "new S().f()"),
        "int1" => ("static void f(int n)", "f(n);".to_owned(), "f(0)"),
        "sum" => ("static int f(int n)", "return n + f(n - 1);".to_owned(), "f(0)"),
        "long3" => {
            ("static void f(long a, long b, long c)", "f(a, b, c);".to_owned(), "f(0, 0, 0)")
        }
        "pending6" => ("static long f(long n)", "return n + (n + (n + f(n)));".to_owned(), "f(0)"),
        "bigstack" => ("static void f(long n)", "f(n + (n + (n + (n + n))));".to_owned(), "f(0)"),
        "locals20" => ("static void f()", locals(20) + "f();", "f()"),
        "locals200" => ("static void f()", locals(200) + "f();", "f()"),
        "syncmethod" => ("static synchronized void f()", "f();".to_owned(), "f()"),
        "syncblock2" => {
            ("static void f()", "synchronized (L) { synchronized (L) { f(); } }".to_owned(), "f()")
        }
        "syncleft" => ("static void f()", "synchronized (L) { } f();".to_owned(), "f()"),
        _ => panic!("no shape {name}"),
    };
    format!(
        "class S_{name} {{
            static final Object L = new Object();
            static int depth;
            {header} {{ depth++; {body} }}
            static void measure() {{
                try {{ {call}; }} catch (StackOverflowError e) {{ System.out.println(depth); }}
                depth = 0;
            }}
        }}
        S_{name}.measure();
        thread {name} {{ S_{name}.measure(); }}\n"
    )
    .replace("new S()", &format!("new S_{name}()"))
}

#[test]
fn small_stacks_go_as_deep_as_on_real_jvms() {
    check_depths(|kib| kib < 256);
}

#[test]
#[ignore = "slow"]
fn large_stacks_go_as_deep_as_on_real_jvms() {
    check_depths(|kib| kib >= 256);
}

fn check_depths(wanted: fn(u32) -> bool) {
    let mut runs: BTreeMap<(&str, &str), Vec<Vec<&str>>> = BTreeMap::new();
    for row in include_str!("../../data/stack-depths.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        runs.entry((cells[0], cells[1])).or_default().push(cells);
    }
    runs.retain(|(_, kib), _| wanted(kib.parse().unwrap()));
    assert!(runs.len() >= 4);
    runs.par_iter().for_each(|((jdk, kib), rows)| {
        let shapes: String = rows.iter().map(|row| shape(row[2])).collect();
        let depths = output(&format!("---\njdk: {jdk}\nflags: -Xss{kib}k\n---\n{shapes}"));
        assert_eq!(depths.lines().count(), 2 * rows.len());
        let measured = rows.iter().flat_map(|row| [(row[2], row[6]), (row[2], row[7])]);
        for (depth, (name, real)) in depths.lines().zip(measured) {
            let [depth, real] = [depth, real].map(|it| it.parse::<u32>().unwrap());
            let allowed = (real / 150).max(2);
            assert!(
                depth.abs_diff(real) <= allowed,
                "{name}, JDK {jdk}, {kib}k: {depth}, not {real}"
            );
        }
    });
}

const MIXED_RECURSION: &str = "
    class R {
        static int java, natives;
        static void plain() { java++; plain(); }
        static native void nativeOnly() { natives++; nativeOnly(); }
        static void thenNative(int n) { if (n > 0) thenNative(n - 1); else nativeOnly(); }
    }";

#[test]
fn a_separate_native_stack_has_room_of_its_own() {
    let depth_below_java_frames = |model: &str| {
        let spec = format!(
            "---\nflags: -Xss256k\nmodel: {{{model}}}\n---\n{MIXED_RECURSION}
            expect throws StackOverflowError {{ R.thenNative(1000); }}
            System.out.print(R.natives);"
        );
        output(&spec).parse::<u32>().unwrap()
    };
    assert!((650..750).contains(&depth_below_java_frames("")));
    assert!((1750..1850).contains(&depth_below_java_frames("native-stack: separate")));
}

#[test]
fn an_expandable_stack_grows_until_the_process_has_no_more() {
    let spec = format!(
        "---\nflags: -Xss256k\nmodel: {{stack: expandable, native-memory: 3m}}\n---
        {MIXED_RECURSION}
        expect throws OutOfMemoryError \"expand\" {{ R.plain(); }}
        expect R.java > 22000 && R.java < 24000;"
    );
    assert_eq!(output(&spec), "");
}

#[test]
fn a_threads_stack_needs_native_memory_until_the_thread_ends() {
    let spec = "---\nmodel: {native-memory: 3500k}\n---
        thread a { pause; }
        thread b { pause; }
        expect throws OutOfMemoryError \"unable to create native thread\" { new Thread().start(); }
        resume a;
        thread c { System.out.print(\"started\"); }";
    assert_eq!(output(spec), "started");
}

#[test]
fn a_probe_can_look_at_a_full_stack() {
    let spec = "---\nflags: -Xss160k\n---
        void descend() {
            try { descend(); } catch (StackOverflowError e) { expect depth() > 500; }
        }
        descend();";
    assert_eq!(super::run(spec).expectations().map(|it| it.held).collect::<Vec<_>>(), [true]);
}

#[test]
fn a_library_class_can_be_first_used_on_a_full_stack() {
    let spec = "---\nflags: -Xss160k\n---
        Object descend() {
            try { return descend(); } catch (StackOverflowError e) { return Thread.State.NEW; }
        }
        System.out.print(descend());";
    assert_eq!(output(spec), "NEW");
}

#[test]
fn an_uncaught_error_is_mapped_before_resources_are_closed() {
    for jdk in [8, 25] {
        let report = super::run(&format!(
            "---\njdk: {jdk}\n---
            void fail() {{ throw new IllegalStateException(); }}
            try (AutoCloseable resource = () -> {{}}) {{ fail(); }}"
        ));
        let depths: Vec<u32> = report.maps().map(|map| map.threads[0].depth).collect();
        assert_eq!(depths, [2], "JDK {jdk}");
    }
}
