//! The type checker, and the library as its largest input.
//!
//! In each Java file beside this module, exactly the lines that end with `// error` are wrong.

use std::collections::BTreeSet;
use std::fs;

use jmem::compile::Library;
use jmem::diagnostic::Diagnostic;
use jmem::lesson::{Lesson, on_big_stack};
use jmem::settings::Release;

use crate::support::{files, finish, jdk_tool, passes};

/// Each error with its line.
fn errors(name: &str, text: &str) -> Vec<(u32, Diagnostic)> {
    on_big_stack(|| {
        let lesson = Lesson::from_text(name, text).unwrap();
        let errors = lesson.compile(&lesson.settings(Release::default()).unwrap()).err();
        let line = |error: &Diagnostic| lesson.sources.line(error.span.unwrap());
        errors.into_iter().flatten().map(|error| (line(&error), error)).collect()
    })
}

fn marked_lines(text: &str) -> BTreeSet<u32> {
    (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// error")).map(|it| it.0).collect()
}

#[test]
fn exactly_the_marked_lines_are_rejected() {
    for path in files("tests/suite/typing", "java") {
        let text = fs::read_to_string(&path).unwrap();
        let errors = errors("Main.java", &text);
        let lines: BTreeSet<_> = errors.iter().map(|(line, _)| *line).collect();
        assert_eq!(lines, marked_lines(&text), "{}", path.display());
        for (line, error) in errors {
            assert!(error.hint.is_some(), "no hint at {}:{line}", path.display());
        }
    }
}

/// javac also rejects the `collect`, so this can't be one of the marked files.
#[test]
fn a_wrong_lambda_is_not_blamed_on_the_rest_of_its_chain() {
    let text = "import java.util.stream.*;
        String all = Stream.of(1).flatMap(i -> i.missing())
            .collect(Collectors.joining());";
    let lines: Vec<_> = errors("Main.jmem", text).into_iter().map(|it| it.0).collect();
    assert_eq!(lines, [2]);
}

#[test]
#[ignore = "needs JDK 25"]
fn javac_rejects_the_same_lines() {
    let (paths, classes) = (files("tests/suite/typing", "java"), tempfile::tempdir().unwrap());
    let options =
        ["-J-Duser.language=en", "-Xmaxerrs", "1000", "-XDshould-stop.ifError=ATTR", "-d"];
    let ran = finish(jdk_tool(25, "javac").args(options).arg(classes.path()).args(&paths));
    for path in paths {
        let prefix = format!("{}:", path.display());
        let line = |it: &str| it.strip_prefix(&prefix)?.split_once(": error: ")?.0.parse().ok();
        let lines: BTreeSet<u32> = ran.stderr.lines().filter_map(line).collect();
        assert_eq!(lines, marked_lines(&fs::read_to_string(&path).unwrap()), "{prefix}");
    }
}

#[test]
fn the_whole_library_is_sound_on_every_release() {
    for release in Release::ALL.into_iter().rev() {
        let faults = on_big_stack(move || Library::new(release).check_all());
        assert!(faults.is_empty(), "{} faults on {release}:\n{}", faults.len(), faults.join("\n"));
    }
}

#[test]
fn each_library_method_compiles_by_itself() {
    for release in [Release::Jdk6, Release::default()] {
        let faults = on_big_stack(move || Library::new(release).compile_all());
        assert!(faults.is_empty(), "{} faults on {release}:\n{}", faults.len(), faults.join("\n"));
    }
}

#[test]
fn constant_strings_spell_numbers_as_the_release_does() {
    passes("---\njdk: [8, 17, 25]\n---\ndouble d = 2e23; expect (\"\" + 2e23).equals(\"\" + d);");
}

#[track_caller]
fn first_error(spec: &str) -> Option<String> {
    errors("Main.jmem", spec).first().map(|(_, error)| error.message.clone())
}

#[test]
fn a_gap_in_the_library_is_told_from_a_typo() {
    let gap = |name| Some(format!("`{name}` is not in jmem's library"));
    assert_eq!(first_error("Thread.currentThread().checkAccess();"), gap("Thread.checkAccess"));
    assert_eq!(first_error("List.of(1).sise();").unwrap(), "`List<Integer>` has no method `sise`");
    assert_eq!(first_error("import java.sql.Blob; Blob b;"), gap("java.sql.Blob"));
    assert_eq!(first_error("import java.sql.Blob; import java.awt.*; int unused;"), None);
    assert_eq!(first_error("import java.utl.*;").unwrap(), "there is no package `java.utl`");
    assert_eq!(first_error("jmem.Query.depth();").unwrap(), "cannot find the variable `jmem`");
}

#[test]
fn queries_and_tracked_names_come_below_the_programs_own() {
    passes(
        r#"---
params: {count: [3]}
---
class Box {
    int size() { return 7; }
    void look() { expect size(this) == 16 && size() == 7 && early != null; }
}
int old = count * 2;
switch (old) { case count * 2 -> old++; default -> {} }
Box box = new Box();
track early = box;
box.look();
expect old == 7 && early.size() == 7 && loaded(Box);
expect (Object) box instanceof Box found && found == early;
"#,
    );
    assert!(first_error("Object o = null; area(o);").is_some());
    assert!(first_error("expect late == null; track late = args;").is_some());
}

/// Each of these takes exponential time in a checker that tries everything afresh.
#[test]
fn deep_nesting_is_checked_promptly() {
    let nest = |open: &str, close: &str| format!("{}1{}", open.repeat(25), close.repeat(25));
    let head = "record P<A, B>(A a, B b) {} <T> P<T, T> twice(T t) { return null; } static ExecutorService pool;";
    for value in [
        nest("List.of(", ")"),
        nest("twice(", ")"),
        nest("Optional.of(1).map(_ -> ", ")"),
        nest("pool.submit(() -> ", ")"),
        nest("pool.submit(() -> String.valueOf(new Object() { Object o = ", "; }))"),
    ] {
        assert_eq!(first_error(&format!("{head} Object o = {value};")), None, "{value}");
    }
}

fn numbered(count: usize, item: fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn runaway_declarations_are_refused() {
    let tower = numbered(300, |n| format!("class C{} extends C{n} {{}}", n + 1));
    let chain = numbered(1100, |n| format!("int c{n} = K.c{} + 1;", n + 1));
    let doubling = numbered(20, |n| format!("final String s{} = s{n} + s{n};", n + 1));
    let expansive = "interface N<Z> {} class C<X> implements N<N<? super C<C<X>>>> {}";
    for (spec, complaint) in [
        (format!("class C0 {{}} {tower}"), "more than 250 supertypes"),
        (format!("interface K {{ {chain} int c1100 = 0; }}"), "a chain of over 1000 constants"),
        (format!("final String s0 = \"ab\"; {doubling}"), "longer than 65535 characters"),
        (format!("{expansive} N<? super C<Byte>> n = new C<Byte>();"), "expected"),
        ("class A extends B {} class B extends A {}".to_owned(), "`A` inherits from itself"),
    ] {
        let message = first_error(&spec).unwrap_or_default();
        assert!(message.contains(complaint), "wanted `{complaint}`, got `{message}`");
    }
}

/// Each of these takes minutes in a checker that searches a list for every item in it.
#[test]
fn long_lists_are_checked_promptly() {
    let locals = numbered(60_000, |n| format!("final int v{} = v0;", n + 1));
    assert_eq!(first_error(&format!("final int v0 = 0; {locals}")), None);
    let sealed =
        numbered(5000, |n| format!("sealed class S{n} {{}} final class C{n} extends S{n} {{}}"));
    assert_eq!(first_error(&sealed), None);
    let constants = numbered(8000, |n| format!("A{n},"));
    let cases = numbered(8000, |n| format!("case B{n}:"));
    let misspelt = first_error(&format!("enum E {{ {constants} }} switch (E.A0) {{ {cases} }}"));
    assert_eq!(misspelt.unwrap(), "`E` has no constant `B0`");
}

#[test]
fn a_hexadecimal_float_is_rounded_once() {
    passes(&format!(
        "expect 0x1.000001000000000000001p0f == 1.0000001f && 0x1.000001p0f == 1f;
        expect 0x1.000003p0f == 1.0000002f && 0x1.{zeros}p1 == 2.0 && 0x.8p1 == 1.0;
        expect 0x1.7ffffffffffffffffp-1074 == Double.MIN_VALUE && 0x1.8p-1074 == 1e-323;
        expect 0x1.fffffffffffffp1023 == Double.MAX_VALUE && 0x1p-149f == Float.MIN_VALUE;",
        zeros = "0".repeat(40)
    ));
}
