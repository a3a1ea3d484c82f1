//! Front matter and flags, from a spec's text to its settings or to a diagnostic.

mod flags;

use jmem::lesson::Lesson;
use jmem::settings::{Area, Detail, ParamValue, Release, Settings, Startup, ToyHeap};
use proptest::prelude::*;

/// The settings of each run of a spec that has this front matter, or the drawn error.
fn read(yaml: &str) -> Result<Vec<Settings>, String> {
    let lesson = Lesson::from_text("a.jmem", &format!("---\n{yaml}\n---\nint a;\n"));
    let lesson = lesson.map_err(|rejection| rejection.to_string())?;
    let all = lesson.releases().iter().map(|&release| lesson.settings(release));
    all.collect::<Result<_, _>>().map_err(|error| lesson.reject(error).to_string())
}

#[track_caller]
fn settings(yaml: &str) -> Settings {
    read(yaml).unwrap_or_else(|error| panic!("{error}")).remove(0)
}

fn errors(cases: &[&str]) -> String {
    let error = |yaml: &&str| read(yaml).err().unwrap_or_else(|| panic!("accepted: {yaml}"));
    cases.iter().map(error).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_key_is_read() {
    let read = settings(
        "title: Where is `a`?\njdk: 8\nflags: -Xss${kib}k\nheap: {eden: 128, survivor: 32, old: 1k}\n\
         model: {references: handles, native-stack: separate, stack: expandable, native-memory: 64m}\n\
         show: [heap, addresses]\nat: [2, 1]\nparams: {kib: [256, 512]}\nseed: 7\nends: false",
    );
    assert_eq!(read.title.as_deref(), Some("Where is `a`?"));
    assert_eq!((read.release, read.seed, read.ends), (Release::Jdk8, 7, false));
    assert_eq!(read.flags.stack_size, Some(256 << 10));
    assert_eq!(read.heap, Some(ToyHeap::Spaces { eden: 128, survivor: 32, old: 1024 }));
    assert_eq!(read.startup, Startup::None);
    assert!(read.model.handles && read.model.separate_native_stack && read.model.expandable_stack);
    assert_eq!(read.model.native_memory, Some(64 << 20));
    assert_eq!((read.show.areas, read.show.details), (vec![Area::Heap], vec![Detail::Addresses]));
    assert_eq!(read.at.iter().map(|it| it.to_string()).collect::<Vec<_>>(), ["2", "1"]);
    assert_eq!(read.params, [("kib".into(), ParamValue::Int(256))]);
}

#[test]
fn no_keys_are_the_defaults() {
    for yaml in ["", "# nothing yet", "flags:", "title:", "jdk: []"] {
        assert_eq!(settings(yaml), Settings::default(), "{yaml}");
    }
}

#[test]
fn the_ways_that_people_type_give_the_clean_result() {
    let clean = settings("jdk: 8\nflags: -Xms20m -Xmx20m\nmodel: {stack: expandable}");
    for jdk in ["\"8\"", "1.8", "'1.8'", "1.8.0_202", "8u472", "JDK8", "[8]", "8 # the book's"] {
        assert_eq!(settings(&format!("jdk: {jdk}")).release, Release::Jdk8, "{jdk}");
    }
    for typed in [
        "jdk: 8\r\nflags: -Xms20m -Xmx20m\r\nmodel:\r\n  stack: expandable\r",
        "jdk:\t8\nflags:\t-Xms20m\t-Xmx20m\nmodel:\n\tstack: expandable",
        "jdk:\u{a0}8\nflags:\u{3000}-Xms20m\u{a0}-Xmx20m\nmodel:\n\u{a0} stack: expandable",
        "jdk: 8\nflags: [-Xms20m, -Xmx20m]\nmodel: {stack: expandable}",
        "jdk: 8\nflags:\n  -Xms20m\n  -Xmx20m\nmodel: {stack: expandable}",
        "jdk: 8\nflags:\n  - -Xms20m\n  - -Xmx20m\nmodel: {stack: expandable}",
    ] {
        assert_eq!(settings(typed), clean, "{typed:?}");
    }
    assert_eq!(settings("title: 堆：年轻代\u{3000}“图”").title.unwrap(), "堆：年轻代\u{3000}“图”");
    assert_eq!(read("jdk: 7, 8, 7").unwrap().len(), 2);
}

#[test]
fn parameters_are_lists_or_ranges_of_one_type() {
    let values = |yaml: &str| {
        let lesson =
            Lesson::from_text("a.jmem", &format!("---\nparams: {{n: {yaml}}}\n---\n")).unwrap();
        let param = &lesson.front.params()[0];
        format!("{:?}", Vec::from_iter((0..param.count()).map(|index| param.value(index))))
    };
    assert_eq!(values("3"), "[Int(3)]");
    assert_eq!(values("-1..1"), "[Int(-1), Int(0), Int(1)]");
    assert_eq!(values("10..35 step 10"), "[Int(10), Int(20), Int(30)]");
    assert_eq!(values("[1, 5000000000]"), "[Long(1), Long(5000000000)]");
    assert_eq!(values("[1, 2.5]"), "[Double(1.0), Double(2.5)]");
    assert_eq!(values("[20m, \"8\", a..b]"), r#"[String("20m"), String("8"), String("a..b")]"#);
}

#[test]
fn a_wrong_key_or_value_is_pointed_at() {
    let drawn = errors(&[
        "title: 堆\u{3000}和栈\njkd:\u{a0}8",
        "colour: red",
        "jdk: 8\njdk: 11",
        "jdk: [8, 9]",
        "jdk:8",
        "jdk：8",
        "jdk: [7，8]",
        "flags: “-Xmx20m”",
        "title: Myth: a stack grows",
        "title: `a` and `b`",
        "title: [draft]",
        "show: [heap, stack]",
        "show: [[heap]]",
        "jdk: [8",
        "compiles: no",
        "heap: {eden: 100, survivor: 32, old: 256}",
        "heap: {eden: 128}",
        "heap: {region: 100, regions: 8}",
        "heap: {region: 128, regions: 2}",
        "jdk: 7\nheap: {region: 128, regions: 8}",
        "heap: {region: 128, regions: 8, young: 8}",
        "heap: {region: 128, regions: 8, eden: 256}",
        "heap: {eden: 128, survivor: 32, old: 256}\nstartup: real",
        "model: {reference: handles}",
        "model: {native-memory: 64MB}",
        "at: last",
        "encoding: gkb",
        "params: {n: 9..1}",
        "params: {n: [1, a]}",
        "params: {n-1: 1}",
        "params: {size: 1}\nflags: -Xmx${sise}m",
    ]);
    insta::assert_snapshot!(drawn);
}

#[test]
fn aliases_cannot_multiply() {
    let mut bomb = "params:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..30 {
        bomb += &format!("  a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    }
    assert!(read(&bomb).unwrap_err().contains("expected a single value"));
    let wide = format!("params:\n  a: &a {}\n  b: [{}]", "x".repeat(4000), "*a,".repeat(3000));
    assert!(read(&wide).unwrap_err().contains("bytes at most"));
    assert!(read(&format!("show: {}", "[".repeat(100_000))).unwrap_err().contains("longer than"));
    assert_eq!(settings("params: {a: &sizes [1, 2], b: *sizes}").params.len(), 2);
}

/// The same cases on every run, and none stored.
fn seeded() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::with_cases(1000) }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_front_matter_gives_settings_or_a_placed_error(
        yaml in r#"((title|jdk|flags|heap|model|show|at|params|seed|n|eden)(:|：|: |: |: )([\[\]{},:'"&*#!| \t\n\x01\u{a0}\u{85}堆–-]|8|1\.\.9|-Xmx|-XX:\+|-Xlog:gc|\$\{n\}|n: ){0,6}\n){1,3}"#,
    ) {
        if let Err(error) = read(&yaml) {
            prop_assert!(error.contains("a.jmem:"), "{error}");
        }
    }
}
