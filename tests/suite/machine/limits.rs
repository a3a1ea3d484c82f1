//! Programs that never end meet a limit, whatever they spend their time on.

use jmem::machine::DEFAULT_BUDGET;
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
        "java.math.BigInteger.TEN.pow(500_000_000);",
    ] {
        let spec = format!(
            "class A {{}}
            boolean spins() {{ while (true) {{}} }}
            int branch(int n) {{ return n == 0 ? 0 : branch(n - 1) + branch(n - 1); }}
            while (true) {{ {body} }}"
        );
        let ending = run_within(1_000_000, &spec).ending;
        let stopped = matches!(
            ending,
            Ending::Stopped { limit: Limit::Work(_) | Limit::Steady, declared: false, .. }
        );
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

#[test]
fn only_a_loop_with_no_way_out_in_which_nothing_grows_stops_early() {
    for (code, stops_early) in [
        ("while (true) junk();", true),
        ("new Thread(() -> { while (true) junk(); }).start();", true),
        ("while (true) { try { junk(); } catch (Exception e) { n++; } }", true),
        ("while (true) { kept.add(new Object()); junk(); }", false),
        (
            "Object o = new byte[4 << 20]; gc full; o = null; gc full; while (true) { kept.add(1L); junk(); }",
            false,
        ),
        (
            "while (true) soft[(int) n++ % 16] = new java.lang.ref.SoftReference<>(new byte[1 << 20]);",
            false,
        ),
        (
            "Object o = new byte[4 << 20]; gc full; o = null; while (true) { kept.add(1L); junk(); System.gc(); }",
            false,
        ),
        ("while (true) { soft[(int) n++ % 2] = new byte[1 << 20]; junk(); }", true),
        ("while (++n > 0) junk();", false),
        ("while (++n > 0) junk(); while (true) {}", false),
        ("while (true) { if (++n < 0) System.exit(0); junk(); }", false),
        ("while (true) { if (++n < 0) snapshot \"late\"; junk(); }", false),
        (
            "void check(long n) { if (n < 0) throw new Error(); } while (true) { check(++n); junk(); }",
            false,
        ),
        (
            "new Thread(() -> { for (long i = 0; i >= 0; i++) {} }).start(); while (true) junk();",
            false,
        ),
    ] {
        let spec = format!(
            "---\nstartup: none\nflags: -Xmx8m\n---
            void junk() {{ for (int i = new byte[1 << 20].length; i > 0; i -= 4096) {{}} }}
            List<Object> kept = new LinkedList<>();
            Object[] soft = new Object[16];
            long n = 0;
            {code}"
        );
        let ending = run_within(2_000_000, &spec).ending;
        let Ending::Stopped { limit, .. } = ending else { panic!("{code}: {ending:?}") };
        assert_eq!(limit == Limit::Steady, stops_early, "{code}");
    }
}

#[test]
fn eighty_million_calls_on_buffers_fit_the_budget() {
    // A thousandth of the calls, on a thousandth of the budget.
    let spec = "import java.nio.ByteBuffer;
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(800), ByteBuffer.allocateDirect(800))) {
            for (int round = 0; round < 100; round++) {
                while (buffer.remaining() >= 4) buffer.putInt(round);
                buffer.flip();
                while (buffer.hasRemaining()) buffer.getInt();
                buffer.clear();
            }
        }";
    let ending = run_within(DEFAULT_BUDGET / 1000, spec).ending;
    assert!(matches!(ending, Ending::Finished), "{ending:?}");
}
