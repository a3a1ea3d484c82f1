//! Wrong programs: each error's wording, and its agreement with javac.
//!
//! A `.txt` file beside this module holds small programs, each after a line `--- NAME`. A name that
//! ends with `.java` is plain Java; any other is a spec.

mod javac;
mod mutants;

use jmem::compile::{self, Library};
use jmem::diagnostic::{self, Diagnostic, Sources, Theme};
use jmem::settings::Release;
use jmem::syntax::{self, Dialect};

/// The errors of one file, with the sources to draw them from.
fn errors(name: &str, text: &str) -> (Vec<Diagnostic>, Sources) {
    let mut sources = Sources::new();
    let file = sources.add(name, text.to_owned());
    let dialect = if name.ends_with(".java") { Dialect::Java } else { Dialect::Spec };
    let library = Library::shared(Release::default());
    let compiled = syntax::parse(&sources, file, 0, dialect).and_then(|unit| {
        compile::compile(&sources, &[unit], &library, &compile::Options::default())
    });
    (compiled.err().unwrap_or_default(), sources)
}

/// The name and text of each program in a `.txt` file.
fn programs(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("--- ").skip(1).map(|program| program.split_once('\n').unwrap())
}

/// Each program, followed by its errors.
fn sources_and_errors(file: &str) -> String {
    let mut page = String::new();
    for (name, text) in programs(file) {
        let (errors, sources) =
            errors(if name.ends_with(".java") { name } else { "Main.jmem" }, text);
        let drawn = diagnostic::render(&errors, &sources, Theme::Plain);
        assert!(!errors.is_empty(), "`{name}` compiles");
        assert!(errors.iter().all(|it| it.span.is_some() && it.hint.is_some()), "{drawn}");
        page += &format!("=== {name} ===\n\n{}\n\n{drawn}\n", text.trim_end());
    }
    page
}

macro_rules! snapshots {
    ($($topic:ident),*) => {$(
        #[test]
        fn $topic() {
            let page = sources_and_errors(include_str!(concat!("diagnostics/", stringify!($topic), ".txt")));
            insta::with_settings!({omit_expression => true}, { insta::assert_snapshot!(page) });
        }
    )*};
}

snapshots!(
    characters, grammar, forms, flow, names, types, calls, statements, classes, overriding, pasted
);

#[test]
fn control_characters_are_drawn_as_pictures() {
    let (errors, sources) = errors("a\x1b[2J.jmem", "a = \"\x1b[2J\u{202e}\" '\x07';");
    let drawn = diagnostic::render(&errors, &sources, Theme::Plain);
    assert!(!drawn.contains(['\x1b', '\x07', '\u{202e}']) && drawn.contains("␛[2J"), "{drawn}");
}

#[test]
fn the_coloured_theme_adds_only_colour() {
    let (errors, sources) = errors("Main.jmem", "f(1, 2;");
    let [plain, coloured] =
        [Theme::Plain, Theme::Coloured].map(|it| errors[0].render(&sources, it));
    let words = |text: &str| text.split_whitespace().collect::<String>();
    assert_ne!(plain, coloured);
    assert_eq!(words(&plain), words(&console::strip_ansi_codes(&coloured)));
}

/// Each line of `corners.txt` holds members of a class, after `+` if they compile or `-` if not.
fn corners() -> impl Iterator<Item = (bool, &'static str)> {
    let lines = include_str!("diagnostics/corners.txt").lines().filter(|line| !line.is_empty());
    lines.map(|line| (line.starts_with('+'), &line[2..]))
}

/// A class with `members` and a few things for them to use. Each `¶` starts a new line.
fn in_class(members: &str) -> String {
    let around = "import java.io.*; import java.util.*; import java.util.function.*; class Main { \
        static boolean b; static int n; static void io() throws IOException {} enum E { X, Y } \
        sealed interface S {} record A() implements S {} record B(S l, S r) implements S {} \
        public static void main(String[] args) {}";
    format!("{around}\n{}\n}}", members.replace('¶', "\n"))
}

#[test]
fn the_corners_of_flow_compile_or_not_as_marked() {
    let mut wrong = String::new();
    for (compiles, members) in corners() {
        let (errors, sources) = errors("Main.java", &in_class(members));
        if errors.is_empty() != compiles {
            wrong +=
                &format!("{members}\n{}\n", diagnostic::render(&errors, &sources, Theme::Plain));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn no_mutant_or_cut_off_program_makes_the_compiler_panic() {
    let seed = mutants::setting("JMEM_SEED", 2);
    let mut random = fastrand::Rng::with_seed(seed);
    for mutant in mutants::mutants(seed, mutants::setting("JMEM_MUTANTS", 100) as usize) {
        let [from, to] =
            [(); 2].map(|()| mutant.text.floor_char_boundary(random.usize(..mutant.text.len())));
        let spliced = format!("{}{}", &mutant.text[..to], &mutant.text[from..]);
        for (name, text) in [
            (&*mutant.name, &*mutant.text),
            ("Cut.jmem", &mutant.text[..to]),
            ("Spliced.jmem", &spliced),
        ] {
            let drawn = std::panic::catch_unwind(|| {
                let (errors, sources) = errors(name, text);
                diagnostic::render(&errors, &sources, Theme::Plain)
            });
            assert!(drawn.is_ok(), "{text}");
        }
    }
}

#[test]
fn a_label_in_another_file_is_drawn_under_that_files_name() {
    let mut sources = Sources::new();
    let [a, b] =
        ["A.java", "B.java"].map(|name| diagnostic::Span::new(sources.add(name, "class"), 0..5));
    let drawn = Diagnostic::error(a, "twice").related(b, "first").render(&sources, Theme::Plain);
    assert!(drawn.contains("A.java:1:1") && drawn.contains("B.java:1:1"), "{drawn}");
}

#[test]
fn a_test_method_is_pointed_to_main() {
    let source = "public class T { @Test public void test1() { System.out.println(\"ok\"); } }";
    let ran = crate::support::jmem_on("T.java", source, &["run"]);
    assert_eq!(ran.status, 2);
    assert!(
        ran.stderr.contains("has no test runner") && ran.stderr.contains("T.java:1:18"),
        "{ran:?}"
    );
}
