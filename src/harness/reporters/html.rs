//! One self-contained page, with each snapshot before and after.

use askama::Template;

use super::{own_figures_heading, shown, tally};
use crate::diagnostic::Theme;
use crate::harness::changes::diff::{self, Kind, Line};
use crate::harness::{Finding, Problem, Results, Spec};
use crate::lesson::{Status, text_of};
use crate::render::markup::html_sentence;
use crate::render::{printable, printable_lines};

#[derive(Template)]
#[template(path = "test-report.html")]
struct Page {
    tally: String,
    fine: bool,
    /// Those in which only the JVM's own figures changed come last, from this one on.
    cards: Vec<Card>,
    first_own: usize,
    own_heading: String,
    passed: Vec<String>,
}

struct Card {
    word: &'static str,
    fine: bool,
    name: String,
    snapshot: Option<String>,
    /// Markup already.
    summary: Vec<String>,
    source: Vec<String>,
    diagnostics: Option<String>,
    rows: Vec<Row>,
    /// Whole texts under their captions.
    texts: Vec<(&'static str, String)>,
}

/// A line before and the line that took its place.
struct Row {
    cells: [Option<Line>; 2],
}

pub fn render(results: &Results) -> String {
    let clean = results.tested.iter().filter(|tested| tested.findings.is_empty());
    let (own, others): (Vec<_>, Vec<_>) = results.findings().partition(|it| it.1.is_own_figures());
    let page = Page {
        first_own: others.len(),
        own_heading: own_figures_heading(own.len()),
        tally: tally(results),
        fine: results.status() == Status::Fine,
        cards: others.into_iter().chain(own).map(|(spec, finding)| card(spec, finding)).collect(),
        passed: clean.map(|tested| shown(&tested.spec.path)).collect(),
    };
    page.render().expect("writing to memory doesn't fail")
}

fn card(spec: Option<&Spec>, finding: &Finding) -> Card {
    let source = spec.map(|spec| text_of(&spec.path)).unwrap_or_default();
    let mut card = Card {
        word: finding.word(),
        fine: finding.status() == Status::Fine,
        name: shown(spec.map_or(&finding.path, |spec| &spec.path)),
        snapshot: spec.filter(|spec| spec.path != finding.path).map(|_| shown(&finding.path)),
        summary: finding.summary().iter().map(|line| html_sentence(&printable(line))).collect(),
        source: source.lines().map(|line| printable(line).into()).collect(),
        diagnostics: None,
        rows: Vec::new(),
        texts: Vec::new(),
    };
    match &finding.problem {
        Problem::NoResult(failure) => {
            card.diagnostics = Some(failure.rejection.render(Theme::Plain))
        }
        Problem::Changed { before, after, comparable } => {
            let shown_before = if comparable == after { before } else { comparable };
            card.rows = side_by_side(diff::lines(shown_before, after));
            card.texts = vec![
                ("All of it before", printable_lines(before)),
                ("All of it after", printable_lines(after)),
            ];
        }
        Problem::New { after } | Problem::Damaged { after, .. } => {
            card.texts = vec![("The result", printable_lines(after))];
        }
        Problem::Orphaned { .. } | Problem::Moved => {}
    }
    card
}

fn side_by_side(lines: Vec<Line>) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    // The first row whose right half is still to be filled.
    let mut open = 0;
    for line in lines {
        match line.kind {
            Kind::Removed => rows.push(Row { cells: [Some(line), None] }),
            Kind::Added if open < rows.len() => {
                rows[open].cells[1] = Some(line);
                open += 1;
            }
            kind => {
                let left = (kind != Kind::Added).then(|| line.clone());
                rows.push(Row { cells: [left, Some(line)] });
                open = rows.len();
            }
        }
    }
    rows
}

fn class(line: &Line) -> &'static str {
    match line.kind {
        Kind::Same => "same",
        Kind::Removed => "removed",
        Kind::Added => "added",
        Kind::Gap => "gap",
    }
}
