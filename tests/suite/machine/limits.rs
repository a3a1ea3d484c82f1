//! Programs that never end meet a limit, whatever they spend their time on.

use jmem::report::{Ending, Limit};

use super::{run, run_within};

#[test]
fn the_budget_stops_every_kind_of_endless_work() {
    for body in [
        "",
        "System.out.println(1);",
        "System.gc();",
        "Thread.sleep(1000);",
        "Thread.yield();",
        "new Thread().start();",
        "try { throw new Exception(); } catch (Exception e) {}",
        "expect args.length == 0;",
        "expect spins();",
        "branch(100);",
        "loadCopy(A.class);",
    ] {
        let spec = format!(
            "class A {{}}
            boolean spins() {{ while (true) {{}} }}
            int branch(int n) {{ return n == 0 ? 0 : branch(n - 1) + branch(n - 1); }}
            while (true) {{ {body} }}"
        );
        let ending = run_within(1_000_000, &spec).ending;
        let stopped =
            matches!(ending, Ending::Stopped { limit: Limit::Work(_), declared: false, .. });
        assert!(stopped, "{body}: {ending:?}");
    }
}

#[test]
fn a_spec_may_declare_that_it_never_ends() {
    let ending = run_within(100_000, "---\nends: false\n---\nwhile (true) {}").ending;
    assert!(matches!(ending, Ending::Stopped { declared: true, .. }), "{ending:?}");
}

#[test]
fn threads_that_never_end_meet_the_limit_on_threads() {
    let ending = run("while (true) { thread idle { pause; } }").ending;
    assert!(matches!(ending, Ending::Stopped { limit: Limit::Threads(_), .. }), "{ending:?}");
}
