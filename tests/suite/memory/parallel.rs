//! Parallel's flags and explanations. `tests/cases/parallel` has what real JVMs did under it.

use crate::support::passes;

fn report(jdk: u32, flags: &str, program: &str) -> String {
    passes(&format!("---\njdk: {jdk}\nflags: -XX:+UseParallelGC {flags}\n---\n{program}"))
}

#[track_caller]
fn assert_says(report: &str, sentence: &str) {
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(sentence), "no {sentence:?} in\n{report}");
}

/// Even a first scavenge of almost nothing takes over 1% of the time since the JVM was launched.
#[test]
fn eden_doubles_at_the_second_scavenge() {
    let program = "
        for (int i = 0; i < 7; i++) { byte[] litter = new byte[900 << 10]; }
        expect collections(minor) == 2 && capacity(eden) == 6 << 20;";
    for jdk in [7, 8, 21, 25] {
        assert_says(&report(jdk, "-Xms12m -Xmx128m", program), "so one possible run");
    }
}

#[test]
fn small_objects_are_promoted_for_want_of_a_buffer_and_not_for_their_size() {
    let program = "
        System.gc();
        byte[] large = new byte[500 << 10], small = new byte[8];
        gc minor;
        expect area(large) == survivor && area(small) == old;";
    let report = report(17, "-Xms12m -Xmx12m -Xmn4m", program);
    assert_says(&report, "can't hold another copying buffer of 32 KiB");
}

#[test]
fn eden_shrinks_only_while_pauses_miss_their_goal() {
    let program = |claim| {
        format!(
            "byte[] kept;
            for (int i = 0; i < 3; i++) {{ kept = new byte[4 << 20]; gc minor; }}
            expect capacity(eden) {claim} 30 << 20;"
        )
    };
    let heap = "-Xms120m -Xmx240m";
    report(17, &format!("{heap} -XX:MaxGCPauseMillis=200"), &program(">"));
    let missed = report(17, &format!("{heap} -XX:MaxGCPauseMillis=1"), &program("<"));
    assert_says(&missed, "and the goal is 1 ms (modelled time");
}

#[test]
fn the_limits_on_overhead_follow_their_flags() {
    let program = "
        Object[] kept = null;
        String message = \"\";
        try {
            while (true) kept = new Object[] {kept, new byte[1000]};
        } catch (OutOfMemoryError error) {
            kept = null;
            message = error.getMessage();
        }
        expect message.equals(\"MESSAGE\");";
    let lenient = "-XX:GCTimeLimit=1 -XX:GCHeapFreeLimit=100";
    for (flags, message) in [
        (lenient.to_owned(), "GC overhead limit exceeded"),
        (format!("{lenient} -XX:-UseGCOverheadLimit"), "Java heap space"),
    ] {
        report(8, &format!("-Xms8m -Xmx8m {flags}"), &program.replace("MESSAGE", message));
    }
}

#[test]
fn shutting_down_collects_if_buffers_fill_all_of_eden() {
    let minors = |kib: u32| {
        let program = format!("System.gc();\nbyte[] array = new byte[{kib} << 10];");
        let report = report(8, "-XX:+UseTLAB -Xms20m -Xmx20m -Xmn10m", &program);
        report.matches("minor collection: a new object").count()
    };
    assert_eq!((minors(7800), minors(8100)), (0, 1));
}
