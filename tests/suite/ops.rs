//! The ops that jmem compiles: their listings, and their agreement with javac's.

mod javap;

use jmem::lesson::{Lesson, on_big_stack};
use jmem::program::Program;
use jmem::render::ops;
use jmem::settings::Release;

/// The program, or its diagnostics as drawn.
fn compile(lesson: &Lesson, release: u32) -> Result<Program, String> {
    let settings = lesson.settings(Release::from_number(release).unwrap()).unwrap();
    lesson.compile(&settings).map_err(|errors| lesson.reject(errors).to_string())
}

fn listing(spec: &str, release: u32) -> Result<String, String> {
    on_big_stack(|| {
        let lesson = Lesson::from_text("Main.jmem", spec).unwrap();
        compile(&lesson, release).map(|program| ops::listing(&program))
    })
}

/// The spec and its listing on each release, for a reviewer to read side by side.
fn snapshot(name: &str, releases: &[u32], spec: &str) {
    let mut text = format!("{}\n", spec.trim());
    for &release in releases {
        let listed = listing(spec, release).unwrap_or_else(|errors| errors);
        text += &format!("\n=== JDK {release} ===\n{listed}");
    }
    insta::assert_snapshot!(name, text);
}

/// The ops of `Main.main`, as `OFFSET: mnemonic operand`.
fn main_ops(spec: &str, release: u32) -> Vec<String> {
    on_big_stack(|| {
        let program = compile(&Lesson::from_text("Main.jmem", spec).unwrap(), release).unwrap();
        let class = program.class("Main").unwrap();
        let main = class.method("main", "([Ljava/lang/String;)V").unwrap();
        let code = main.code.as_ref().unwrap();
        let ops = code.instructions.iter().filter(|it| it.size > 0);
        ops.map(|it| format!("{}: {}", it.offset, ops::describe(class, code, it))).collect()
    })
}

#[track_caller]
fn assert_has(ops: &[String], wanted: &str) {
    assert!(ops.iter().any(|op| op.ends_with(wanted)), "no `{wanted}` in {ops:#?}");
}

#[test]
fn concatenation_changes_with_the_release() {
    snapshot("concatenation", &[8, 25], r#"int n = 1; String s = "n = " + n + args; s += '!';"#);
}

#[test]
fn inner_classes_change_with_the_release() {
    let spec = "
class Outer {
    private int count;
    class Counts { void up() { count++; } }
    class Idle { }
}
new Outer().new Idle();";
    snapshot("inner_classes", &[8, 25], spec);
}

#[test]
fn handlers_and_switches_are_listed_as_tables() {
    let spec = "
int n = args.length;
try {
    switch (n) { case 1: case 2: n++; case 4: break; default: return; }
    switch (n) { case 1: case 1000: n--; }
} catch (RuntimeException e) {
    n = 0;
} finally {
    n *= 2;
}";
    snapshot("tables", &[25], spec);
}

#[test]
fn headings_show_generic_signatures() {
    let spec = "
import java.util.List;
interface Source<T> { T get(); default void skip(int... counts) { } }
abstract class Best<T extends Number & Comparable<T>> implements Source<T> {
    protected volatile List<? super T[]> seen;
    public abstract T get();
    static native <E extends Exception> void fail(E cause) throws E;
}
Source<String> empty = () -> null;";
    snapshot("headings", &[25], spec);
}

#[test]
fn directives_that_act_are_calls() {
    let spec = r#"
long size = 8;
thread worker { long copy = size; pause; }
resume worker;
gc full;
expect throws ArithmeticException "zero" { size /= 0; }"#;
    snapshot("directives", &[25], spec);
}

#[test]
fn looking_changes_no_listing() {
    let plain = r#"
        enum Tone { LOW }
        class Safe { private int key; }
        Safe safe = new Safe();
        for (int i = 0; i < 2; i++) { LOOK }
        Runnable r = () -> { LOOK };"#;
    let look = r#"
        snapshot; track it = new int[] {1}; ask "q" "n" + size(it);
        expect switch (Tone.LOW) { case LOW -> true; } && ((Runnable) () -> { }) != null;"#;
    for release in [8, 25] {
        let [without, with] = ["", look].map(|it| listing(&plain.replace("LOOK", it), release));
        assert_eq!(without.unwrap(), with.unwrap());
    }
}

#[test]
fn chained_lambdas_are_numbered_from_left_to_right() {
    let spec = "import java.util.function.Function;
        Function<String, Integer> f = ((Function<String, Long>) s -> 1L).andThen(n -> 2);";
    for release in [8, 25] {
        assert!(listing(spec, release).unwrap().contains("Long lambda$main$0(java.lang.String)"));
    }
}

#[test]
fn high_slots_take_the_wide_forms() {
    let fill: String = (0..128).map(|n| format!("long v{n} = 0;")).collect();
    let ops = main_ops(&format!("int low = 0; low += 128; {fill} int high = low; high++;"), 25);
    for wanted in ["iinc_w 1, 128", "lstore 254", "lstore_w 256", "istore_w 258", "iinc_w 258, 1"] {
        assert_has(&ops, wanted);
    }
}

/// javac 8 numbers the literals in a row, and javac 25 puts each one's text right behind it.
#[test]
fn late_constants_take_ldc_w() {
    let spec: String = (0..300).map(|n| format!("s = \"{n}\";")).collect();
    for (release, first_wide) in [(8, 254), (25, 125)] {
        let ops = main_ops(&format!("String s; {spec}"), release);
        assert_has(&ops, &format!("ldc \"{}\"", first_wide - 1));
        assert_has(&ops, &format!("ldc_w \"{first_wide}\""));
    }
}

#[test]
fn a_far_jump_goes_through_goto_w() {
    let ops =
        main_ops(&format!("int n = 0; while (n < 9) {{ {} }}", "n = n * 3;".repeat(9000)), 25);
    assert_eq!(ops[4..6], ["5: if_icmplt 13", "8: goto_w 36018"]);
    assert_has(&ops, "36013: goto_w 2");
}

#[test]
fn the_limits_of_class_files_are_diagnosed() {
    let nested_finally = "try { n++; } catch (Error e) { } finally { ".repeat(60) + &"}".repeat(60);
    let parameters: Vec<_> = (0..128).map(|n| format!("long p{n}")).collect();
    for (spec, message) in [
        (format!("int[] a = {{ {} }};", "1000, ".repeat(9000)), "too large for one method"),
        (format!("int n = 0; {nested_finally}"), "too large for one method"),
        (format!("static void f({}) {{ }}", parameters.join(", ")), "too many parameters"),
        (format!("String s = \"{}\";", "長".repeat(22_000)), "too long"),
    ] {
        let errors = listing(&spec, 25).unwrap_err();
        assert!(errors.contains(message), "{errors}");
    }
}
