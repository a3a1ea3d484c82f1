//! The JVM's own objects, library classes and loaded copies get true answers, or a refusal.

use super::{case, has_in_order, told};
use crate::support::{jmem_on, passes};

#[track_caller]
fn is_refused(spec: &str, words: &str) {
    let ran = jmem_on("Main.jmem", spec, &["run"]);
    assert!(ran.status == 2 && ran.stderr.contains(words), "{spec}: {ran:?}");
}

#[test]
fn the_jvms_objects_are_old_after_a_full_collection() {
    let ran = case("area-of-the-jvms-objects.jmem", &[]);
    let fails =
        ["System.out", "\"\"", "String.class"].map(|it| format!("FAILS: area({it}) == eden"));
    has_in_order(&ran.stdout, &["holds: used(eden) == 0", &fails[0], &fails[1], &fails[2]]);
    assert_eq!(ran.stdout.matches(") = old").count(), 3, "{}", ran.stdout);
}

#[test]
fn pooled_strings_and_classes_are_in_permgen_on_jdk_6_whoever_asks_first() {
    passes(
        "---\njdk: 6\n---
        class A {}
        expect area(\"\") == permgen && area(\"unseen\") == permgen;
        expect area(String.class) == permgen && area(A.class) == permgen;
        expect area(System.out) == eden && area(new Object()) == eden;",
    );
}

#[test]
fn g1_has_the_archive_in_old_from_jdk_17() {
    passes(
        "---\njdk: 17\njvm: stock\n---
        expect area(String.class) == old && area(Integer.valueOf(1)) == old;
        expect area(System.out) == eden;",
    );
}

#[test]
fn a_place_that_jmem_cannot_know_is_refused() {
    let unknown = "one of the JVM's own objects";
    // The start-up data is too much for the survivor space, and some of it is promoted.
    is_refused("---\njdk: 11\nflags: -Xmn2m\n---\ngc minor; ask \"\" area(System.out);", unknown);
    is_refused("---\nstartup: none\n---\nInteger one = 1; ask \"\" age(one);", unknown);
    is_refused("---\njdk: 8\n---\ngc full; ask \"\" area(TreeMap.class);", unknown);
    is_refused("ask \"\" retained(System.out);", unknown);
    is_refused("ask \"\" size(System.class);", unknown);
    is_refused("ask \"\" area(new byte[100 << 20]);", "made by the directive");
}

#[test]
fn a_library_class_is_never_called_unused() {
    let ran = case("library-class-not-initialised.jmem", &[]);
    assert!(ran.status == 2 && ran.stderr.contains("java.util.HashMap"), "{ran:?}");
    assert!(!ran.stdout.contains("holds"));
    is_refused("expect !loaded(TreeMap);", "whether the JDK has used");
    passes("new TreeMap<String, String>(); expect loaded(TreeMap) && initialized(TreeMap);");
}

#[test]
fn fields_that_jmem_leaves_out_are_not_called_padding() {
    let report = case("false-padding.jmem", &[]).stdout;
    has_in_order(&report, &["answer: 112", " 0 B of padding", "String.class takes 144 B"]);
    let report = case("false-padding.jmem", &["--jdk", "17"]).stdout;
    has_in_order(&report, &["Thread#1 takes 368 B, as measured"]);
    assert!(!report.contains("padding"), "{report}");
    assert!(!told("class A { static long x; } ask \"\" size(A.class);", &[]).contains("padding"));
}

#[test]
fn an_answer_says_when_nothing_keeps_its_object_alive() {
    let report = case("garbage-kept-alive-by-a-query.jmem", &[]).stdout;
    assert_eq!(report.matches("Object#1: garbage that no collection has found yet").count(), 2);
    assert!(!report.contains("kept alive"));

    let weak = "Object o = new Object(); track t = o;
        WeakReference<Object> weak = new WeakReference<>(o); o = null; ask \"\" area(t);";
    has_in_order(&told(weak, &[]), &["Object#1: weakly reachable"]);
}

#[test]
fn a_map_leads_from_a_copy_s_instance_to_its_class_its_loader_and_its_statics() {
    let report = case("statics-of-a-copy-are-booked-to-the-jvm.jmem", &[]).stdout;
    has_in_order(
        &report,
        &[
            "Class#3 Plugin",
            "<loader> -> CopyLoader#1",
            "1.0 MiB  length 1,048,576\n",
            "Plugin#1  16 B  <class> -> Class#3 Plugin",
            "loader CopyLoader#1",
            "table -> byte[]#",
        ],
    );
}

#[test]
fn a_copy_asks_about_itself() {
    passes(
        "public class Plugin { public Plugin() { expect initialized(Plugin); } }
        loadCopy(Plugin.class).getDeclaredConstructor().newInstance();
        expect !initialized(Plugin);",
    );
}

#[test]
fn intern_says_when_it_meets_one_of_the_jvms_strings() {
    let program = r#"new StringBuilder("ja").append("va").toString().intern();
        new StringBuilder("ko").append("tlin").toString().intern();
        for (int i = 0; i < 9; i++) new String("java").intern();"#;
    let report = told(program, &["--jdk", "25"]);
    has_in_order(&report, &["intern() returns the JVM's own \"java\""]);
    assert_eq!(report.matches("intern()").count(), 1);

    let asked = r#"String s = "JAVA".toLowerCase(); ask "same" s.intern() == s;"#;
    has_in_order(&told(asked, &[]), &["answer: false", "intern() returns the JVM's own"]);
}

#[test]
fn a_decision_that_the_start_up_data_made_is_called_close() {
    let program = "Object o = new Object(); gc minor; gc minor; ask \"\" area(o);";
    let doubt = "survivors stay under 50% of their space by only ";
    let pieces = ["minor collection", doubt, "may promote them sooner", "answer: survivor", doubt];
    has_in_order(&told(program, &["--jdk", "8"]), &pieces);
    assert!(!told(program, &["--jdk", "25"]).contains("estimate"));

    // Eden has 8 MiB, of which the JVM's objects take about 355 KiB.
    let fills = |kib: u32| {
        let program =
            format!("byte[] a = new byte[4 << 20], b = new byte[{kib} << 10], c = b.clone();");
        told(&program, &["--jdk", "8", "-Xms40m", "-Xmn10m"])
    };
    has_in_order(&fills(3744), &["eden is short by only", "may collect later"]);
    has_in_order(&fills(3738), &["fit eden by only", "may collect sooner"]);
    assert!(!fills(3000).contains("estimate"));
}
