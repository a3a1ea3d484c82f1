//! Wrong programs: each error's wording, and its agreement with javac.
//!
//! A `.txt` file beside this module holds small programs, each after a line `--- NAME`. A name that
//! ends with `.java` is plain Java; any other is a spec.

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

snapshots!(characters, grammar, forms);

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
