//! Scheduling, a spec's threads, and deadlocks.

use std::collections::BTreeSet;

use jmem::report::Ending;

use super::{output, run};

fn race(seed: u64, increment: &str) -> u32 {
    let spec = format!(
        "---\nseed: {seed}\n---
        class Shared {{ static int count; }}
        Runnable task = () -> {{ for (int i = 0; i < 20000; i++) {increment} }};
        Thread a = new Thread(task), b = new Thread(task);
        a.start(); b.start(); a.join(); b.join();
        System.out.print(Shared.count);"
    );
    output(&spec).parse().unwrap()
}

#[test]
fn the_seed_picks_which_updates_are_lost() {
    let counts: Vec<u32> = (0..4).map(|seed| race(seed, "Shared.count++;")).collect();
    assert!(counts.iter().all(|&count| count < 40000), "{counts:?}");
    assert!(counts.iter().collect::<BTreeSet<_>>().len() > 1, "{counts:?}");
    assert_eq!(race(2, "Shared.count++;"), counts[2]);
    assert_eq!(race(2, "synchronized (Shared.class) { Shared.count++; }"), 40000);
}

#[test]
fn looking_leaves_the_interleaving_alone() {
    let looking = race(1, "{ if (i == 999) { expect depth() > 0; } Shared.count++; }");
    assert_eq!(looking, race(1, "{ if (i == 999) { } Shared.count++; }"));
}

#[test]
fn a_spec_reads_top_to_bottom() {
    let spec = r#"
        Object lock = new Object();
        long wide = 1L << 40;
        thread holder {
            synchronized (lock) { System.out.print(Thread.currentThread().getName() + wide); pause; }
            System.out.print(" 4");
        }
        thread waiter { System.out.print(" 2"); synchronized (lock) { System.out.print(" 5"); } }
        System.out.print(" 3");
        resume holder;
        thread forgotten { pause; System.out.print("never"); }"#;
    assert_eq!(output(spec), "holder1099511627776 2 3 4 5");
}

#[test]
fn sleeping_costs_only_virtual_time() {
    let spec = "long start = System.nanoTime();
        Thread.sleep(86_400_000);
        System.out.print((System.nanoTime() - start) / 1_000_000_000);";
    assert_eq!(output(spec), "86400");
}

#[test]
fn a_deadlock_says_who_waits_for_whom() {
    let report = run("class Fork {}
        Fork left = new Fork(), right = new Fork();
        thread other { synchronized (right) { Thread.sleep(10); synchronized (left) {} } }
        synchronized (left) { synchronized (right) {} }");
    let Ending::Deadlock { waits } = report.ending else { panic!("{:?}", report.ending) };
    let waits = waits.iter().map(|it| (&*it.thread, it.object.as_deref(), it.holder.as_deref()));
    assert_eq!(
        waits.collect::<Vec<_>>(),
        [("main", Some("Fork#2"), Some("other")), ("other", Some("Fork#1"), Some("main"))]
    );
}

#[test]
fn a_collection_directive_lets_finalizers_and_queues_catch_up() {
    let spec = r#"import java.lang.ref.*;
        class Noisy { protected void finalize() { System.out.print("finalized "); } }
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> weak = new WeakReference<>(new Noisy(), queue);
        gc full;
        System.out.print(queue.poll() == weak);"#;
    assert_eq!(output(spec), "finalized true");
}
