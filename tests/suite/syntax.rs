//! Text to tree.

mod expressions;
mod limits;

use std::fs;

use jmem::diagnostic::{self, Sources, Theme};
use jmem::syntax::tree::{Directive, Member, StmtKind, Unit};
use jmem::syntax::{self, Dialect};

use crate::support::files;

/// The tree, or the drawn errors.
fn parse(text: &str, dialect: Dialect) -> Result<Unit, String> {
    let mut sources = Sources::new();
    let file = sources.add("Main", text.to_owned());
    syntax::parse(&sources, file, 0, dialect)
        .map_err(|errors| diagnostic::render(&errors, &sources, Theme::Plain))
}

#[track_caller]
fn tree(text: &str, dialect: Dialect) -> Unit {
    parse(text, dialect).unwrap_or_else(|errors| panic!("{errors}"))
}

#[test]
fn every_recorded_case_parses() {
    for path in files("tests/cases", "java") {
        tree(&fs::read_to_string(path).unwrap(), Dialect::Java);
    }
}

#[test]
fn the_corners_of_java_parse() {
    tree(include_str!("syntax/Corners.java"), Dialect::Java);
}

fn directive(statement: &str, dialect: Dialect) -> Option<Directive> {
    let unit = tree(&format!("void f() {{ {statement} }}"), dialect);
    let Member::Method(method) = &unit.members[0] else { panic!("not a method") };
    match &method.body.as_ref().unwrap().statements[0].kind {
        StmtKind::Directive(directive) => Some((**directive).clone()),
        _ => None,
    }
}

#[test]
fn a_directive_wins_where_it_has_its_form() {
    for statement in [
        "snapshot \"a\";",
        "snapshot;",
        "expect a;",
        "expect (a);",
        "expect (f(a, b));",
        "expect -a < 0;",
        "expect size(a) == 16;",
        "expect throws Error { }",
        "expect throws java.lang.Error \"why\" { }",
        "thread worker { }",
        "pause;",
        "resume worker;",
        "gc minor;",
        "gc full;",
        "track a = b;",
        "ask \"Why?\" (a);",
    ] {
        assert!(directive(statement, Dialect::Spec).is_some(), "{statement}");
        assert_eq!(tree(statement, Dialect::Spec).statements.len(), 1, "{statement}");
    }
}

#[test]
fn the_word_of_a_directive_is_otherwise_a_name() {
    for statement in [
        "thread.start();",
        "thread = null;",
        "thread t = null;",
        "gc();",
        "pause();",
        "resume(a);",
        "snapshot(\"a\");",
        "snapshots++;",
        "expect();",
        "expect(a, b);",
        "expect++;",
        "expect += 1;",
        "expect = 1;",
        "expect[0] = 1;",
        "track.add(a);",
        "ask(\"Why?\");",
    ] {
        assert!(directive(statement, Dialect::Spec).is_none(), "{statement}");
    }
    assert!(directive("expect(a);", Dialect::Java).is_none());
    assert!(directive("track a = b;", Dialect::Java).is_none());
}

#[test]
fn a_variable_at_the_top_is_a_local_unless_it_must_be_a_field() {
    let counts = |text, dialect| {
        let unit = tree(text, dialect);
        (unit.members.len(), unit.statements.len())
    };
    assert_eq!(counts("int a; final int b = 1; void f() {}", Dialect::Spec), (1, 2));
    assert_eq!(counts("static int a; static {} int b;", Dialect::Spec), (2, 1));
    assert_eq!(counts("int a; void main() {}", Dialect::Spec), (2, 0));
    assert_eq!(counts("int a; void f() {}", Dialect::Java), (2, 0));
}

#[test]
fn spans_point_into_the_file_past_front_matter_escapes_and_comments() {
    let text = "---\n---\nint \\u0061 = '\\u4e2d' /* 中 */ ;\u{3000}b = a // why\n;";
    let mut sources = Sources::new();
    let file = sources.add("Main", text);
    let unit = syntax::parse(&sources, file, 8, Dialect::Spec).unwrap();
    let [first, second] = &unit.statements[..] else { panic!("{unit:?}") };
    let (StmtKind::Variables(a), StmtKind::Expr(b)) = (&first.kind, &second.kind) else {
        panic!("{unit:?}")
    };
    assert_eq!(&*a.declarators[0].name.name, "a");
    assert_eq!(sources.text(a.declarators[0].name.span), "\\u0061");
    assert_eq!(sources.text(b.span), "b = a");
    assert_eq!(sources.line(second.span.last()), 4);
}

#[test]
fn odd_spaces_between_tokens_are_spaces() {
    for space in ["\t", "\r\n", "\r", "\u{a0}", "\u{3000}", "\u{2003}", " \u{200b}", "\u{feff} "] {
        let unit = tree(&["int", "数量", "=", "1", ";", ""].join(space), Dialect::Spec);
        let StmtKind::Variables(local) = &unit.statements[0].kind else { panic!("{unit:?}") };
        assert_eq!(&*local.declarators[0].name.name, "数量");
    }
}

/// Pieces of tokens, whole tokens, and characters that are neither.
const SCRAPS: &str = "a b int class new case switch if else for try record enum var _ this super \
    expect thread gc yield final instanceof ( ) { } [ ] < > ; , . : :: -> = + - ? @ & ... 1 0x \
    1e \" \"s\" ' \"\"\" \\ \\u \\u0022 \\ud800 /* */ // \n \r \t 中 ； “ \u{200b} \u{301} 😀 \0";

#[test]
fn any_soup_of_tokens_gives_a_tree_or_an_error() {
    let scraps: Vec<&str> = SCRAPS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        // Most odd characters end the parse at once, so most soups leave them out.
        let choices = if random.u8(..4) == 0 { scraps.len() } else { 42 };
        let words = (0..random.usize(..12))
            .map(|_| [scraps[random.usize(..choices)], ["", " ", " "][random.usize(..3)]]);
        let text: String = words.flatten().collect();
        let result = std::panic::catch_unwind(|| parse(&text, Dialect::Spec).err());
        assert!(result.is_ok_and(|errors| errors.is_none_or(|it| it.contains('×'))), "{text:?}");
    }
}
