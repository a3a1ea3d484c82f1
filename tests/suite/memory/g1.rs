//! G1 under whole programs: its invariants, its beans and its refusals.

use std::fs;
use std::path::Path;

use jmem::lesson::{Lesson, on_big_stack};
use jmem::machine::Options;
use jmem::report::Stream;
use jmem::settings::{Release, flags};
use rayon::prelude::*;

use crate::support::{files, jmem_on, passes};

/// The output and status of a recorded case under these flags, with the heap checked at each pause.
fn run_checked(case: &Path, jdk: u32, words: &str, verify_roots: bool) -> (String, i32) {
    on_big_stack(|| {
        let lesson = Lesson::open(case).unwrap_or_else(|it| panic!("{it}"));
        let mut settings = lesson.settings(Release::from_number(jdk).unwrap()).unwrap();
        let words: Vec<String> = words.split_whitespace().map(str::to_owned).collect();
        flags::apply(&words, &mut settings).unwrap();
        let options =
            Options { observe: false, verify_heap: true, verify_roots, ..Options::default() };
        let report = lesson.run(&settings, &options).unwrap();
        (report.output(Stream::Out), report.exit_status)
    })
}

fn header(case: &Path, key: &str) -> String {
    let source = fs::read_to_string(case).unwrap();
    source.lines().find_map(|line| line.strip_prefix(key)).unwrap_or_default().to_owned()
}

fn releases(case: &Path) -> Vec<u32> {
    let all = header(case, "// jdk:");
    all.split_whitespace().map(|jdk| jdk.parse().unwrap()).filter(|&jdk| jdk >= 8).collect()
}

#[test]
fn its_cases_keep_the_invariants_and_forget_no_root() {
    files("tests/cases/g1", "java").par_iter().for_each(|case| {
        for (jdk, buffers) in releases(case).into_iter().zip(['+', '-'].into_iter().cycle()) {
            let words = format!("{} -XX:{buffers}UseTLAB", header(case, "// flags:"));
            let [strained, plain] = [true, false].map(|it| run_checked(case, jdk, &words, it));
            assert_eq!(strained, plain, "{} on JDK {jdk}", case.display());
        }
    });
}

/// With a young generation of one region and marking all the time, every kind of pause comes often.
#[test]
#[ignore = "slow"]
fn programs_do_the_same_while_it_is_busy() {
    let busy = "-XX:+UseG1GC -XX:+UseTLAB -Xmn1m -XX:MaxTenuringThreshold=1 \
                -XX:InitiatingHeapOccupancyPercent=0 -XX:G1HeapWastePercent=0";
    let folders = ["language", "machine", "constructs", "library_util"];
    let cases = folders.map(|folder| files(&format!("tests/cases/{folder}"), "java")).concat();
    let has_own_flags = |case: &Path| !header(case, "// flags:").is_empty();
    cases.par_iter().filter(|case| !has_own_flags(case)).for_each(|case| {
        let jdk = releases(case).pop().unwrap_or(8);
        let serial = run_checked(case, jdk, "-XX:+UseSerialGC", false);
        assert_eq!(run_checked(case, jdk, busy, true), serial, "{}", case.display());
    });
}

#[test]
fn what_the_program_takes_back_during_marking_stays() {
    passes(
        "---\nheap: {region: 256, regions: 16}\n\
         flags: -XX:MaxTenuringThreshold=0 -XX:InitiatingHeapOccupancyPercent=0\n---
        import java.lang.ref.WeakReference;
        WeakReference<int[]> taken = new WeakReference<>(new int[] {7});
        WeakReference<int[]> left = new WeakReference<>(new int[] {8});
        gc minor;
        gc minor;
        int[] again = taken.get();
        Thread.sleep(100);
        expect left.get() == null && taken.get() == again && again[0] == 7;",
    );
}

#[test]
fn a_toy_heap_of_spaces_is_cut_into_regions() {
    let report = passes(
        "---\nheap: {eden: 128, survivor: 32, old: 256}\nflags: -XX:+UseG1GC\n---
        int[] small = new int[4], large = new int[5];
        expect area(small) == eden && area(large) == humongous;",
    );
    assert!(report.contains("7 regions of 64 B"), "{report}");
}

#[test]
fn sleeping_opens_an_eden_region_on_25() {
    passes(
        "---\njdk: [21, 25]\nflags: -XX:+UseG1GC\n---
        gc minor;
        Thread.sleep(1);
        expect used(eden) == (jdk == 25 ? 40 : 0);",
    );
}

#[test]
fn promotion_ends_on_a_card_before_21() {
    passes(
        "---\njdk: [17, 21]\nflags: -XX:+UseG1GC -XX:MaxTenuringThreshold=0\nstartup: none\n---
        byte[] kept = new byte[100_000];
        gc minor;
        expect (used(old) % 512 == 0) == (jdk == 17);",
    );
}

/// Two of three arrays fit among the survivors. Which one doesn't is as on real JVMs.
#[test]
fn statics_and_old_fields_are_followed_from_the_last() {
    for collector in ["-XX:+UseG1GC", "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"] {
        passes(&format!(
            "---\njdk: [17, 25]\nflags: {collector} -Xms32m -Xmx32m -Xmn8m\n---
            class Statics {{ static byte[] a, b, c; }}
            class Fields {{ byte[] a, b, c; }}
            Statics.a = new byte[400 << 10];
            Statics.b = new byte[400 << 10];
            Statics.c = new byte[400 << 10];
            gc minor;
            expect area(Statics.a) == old && area(Statics.c) == survivor;

            Fields held = new Fields();
            Statics.a = Statics.b = Statics.c = null;
            gc full;
            held.a = new byte[400 << 10];
            held.b = new byte[400 << 10];
            held.c = new byte[400 << 10];
            gc minor;
            expect area(held.a) == old && area(held.c) == survivor;"
        ));
    }
}

#[test]
fn only_xms_keeps_the_heap_from_shrinking() {
    for (flag, after) in [("-Xms64m", 64), ("-XX:InitialHeapSize=64m", 8)] {
        passes(&format!(
            "---\nflags: -XX:+UseG1GC {flag} -Xmx64m\n---
            System.gc();
            expect Runtime.getRuntime().totalMemory() == {after} << 20;"
        ));
    }
}

#[test]
fn marking_cycles_alone_do_not_grow_an_idle_heap() {
    passes(
        "---\nflags: -XX:+UseG1GC -Xms32m -Xmx48m -XX:+ExplicitGCInvokesConcurrent\n---
        long before = Runtime.getRuntime().totalMemory();
        for (int i = 0; i < 8; i++) {
            Thread.sleep(100);
            System.gc();
        }
        expect Runtime.getRuntime().totalMemory() <= before;",
    );
}

#[test]
fn a_heap_too_large_for_narrow_references_has_its_full_size() {
    passes(
        "---\nflags: -XX:+UseG1GC -Xms40g -Xmx64g\n---
        Object[] kept = {new byte[100], new byte[1 << 30]};
        gc minor;
        expect area(kept[0]) == survivor && area(kept[1]) == humongous;
        expect Runtime.getRuntime().maxMemory() == 64L << 30;
        expect Runtime.getRuntime().totalMemory() >= 40L << 30;",
    );
}

#[test]
fn a_heap_that_the_archive_fills_does_not_start() {
    let source = "class Main { public static void main(String[] args) { } }";
    let run = |jdk| jmem_on("Main.java", source, &["java", "--jdk", jdk, "-XX:+UseG1GC", "-Xmx2m"]);
    assert!(run("17").stdout.ends_with("Try increasing NewSize, current value 1331K.\n"));
    assert_eq!([run("11").status, run("17").status, run("25").status], [0, 1, 1]);
}
