//! A directive's expression leaves no trace.

use jmem::report::{Ending, Event};

use super::{output, run};

#[test]
fn a_probe_loads_initialises_interns_and_allocates_nothing() {
    let spec = r#"---
heap: {eden: 256, survivor: 64, old: 256}
---
        class Lazy { static int value = 7; static { System.out.print("initialised "); } }
        for (int i = 0; i < 2; i++) {
            expect Lazy.value == 7 && new int[1000].length == 1000 && "fresh".length() == 5;
            expect !loaded(Lazy) && used(eden) == 0;
        }
        String built = new String(new char[] {'f', 'r', 'e', 's', 'h'});
        boolean first = built.intern() == built;
        expect first && built.hashCode() == "fresh".hashCode();
        System.out.print(Lazy.value);"#;
    assert_eq!(output(spec), "initialised 7");
}

#[test]
fn probes_change_no_map() {
    let last_map = |probe: &str| {
        let mut report = run(&format!(
            "---\nshow: [constant-pools]\n---
            import java.util.*;
            record Pair(int a, double b) {{}}
            Map<String, Integer> ages = new HashMap<>();
            ages.put(\"x\", 1000);
            {probe}
            Object last = new Pair(1, 2);"
        ));
        assert!(report.failed_expectations().next().is_none());
        report.events.retain(|it| matches!(it, Event::Map(_)));
        assert_eq!(report.events.len(), 1);
        jmem::render::json::reports(&[report])
    };
    let probe = "expect ages.keySet().contains(\"x\") && new Pair(1, 2).toString() != \"\" \
        && Thread.currentThread().getName().equals(\"main\");";
    assert_eq!(last_map(probe), last_map(""));
}

#[test]
fn a_probe_that_would_change_something_is_refused() {
    let refusal = |probe: &str| {
        let spec = format!(
            "class A {{ static int made; int[] marks = new int[1]; int uses;
                static boolean nap() throws Exception {{ Thread.sleep(1); return true; }} }}
            A a = new A();
            expect {probe};"
        );
        match run(&spec).ending {
            Ending::Refused { message, .. } => message,
            other => panic!("{probe}: {other:?}"),
        }
    };
    assert!(refusal("A.made++ == 0").contains("`A.made`"));
    assert!(refusal("a.uses++ == 0").contains("`uses` of A#1"));
    assert!(refusal("a.marks[0]++ == 0").contains("int[]#1"));
    assert!(refusal("A.nap()").contains("wait"));
}

#[test]
fn a_probe_that_disturbs_a_thread_or_the_process_is_refused() {
    let acts = [
        "synchronized (A.lock) { A.lock.notify(); }",
        "java.util.concurrent.locks.LockSupport.unpark(A.waiter);",
        "A.waiter.interrupt();",
        "new Thread().start();",
        "Runtime.getRuntime().addShutdownHook(new Thread());",
        "System.exit(3);",
        "Runtime.getRuntime().halt(3);",
        "((sun.nio.ch.DirectBuffer) A.buffer).cleaner().clean();",
    ];
    for act in acts {
        let spec = format!(
            "---\njdk: 8\n---
            class A {{
                static Object lock = new Object();
                static ByteBuffer buffer = ByteBuffer.allocateDirect(8);
                static Thread waiter = new Thread(A::await);
                static void await() {{ synchronized (lock) {{ try {{ lock.wait(50); }} catch (Exception e) {{}} }} }}
                static boolean act() {{ {act} return true; }}
            }}
            A.waiter.start();
            Thread.sleep(1);
            expect A.act();"
        );
        let ending = run(&spec).ending;
        let is_refused =
            matches!(&ending, Ending::Refused { message, .. } if message.contains("only look"));
        assert!(is_refused, "{act}: {ending:?}");
    }
}

#[test]
fn what_a_native_method_remembers_from_a_probe_is_forgotten() {
    let spec = r#"
        class A { static boolean half() { System.out.print('\ud83d'); return true; } }
        expect A.half() && Integer.valueOf(5) == Integer.valueOf(5) && "ab".matches("a.");
        System.out.print("x" + Integer.valueOf(5) + "ab".matches("a."));"#;
    assert_eq!(output(spec), "x5true");
}

#[test]
fn a_probe_that_throws_fails_and_the_run_goes_on() {
    let report = run("int[] none = null; expect none.length == 0; expect none == null;");
    assert_eq!(report.expectations().map(|it| it.held).collect::<Vec<_>>(), [false, true]);
}
