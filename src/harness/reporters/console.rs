//! Results for a terminal, in colour.

use anstyle::{AnsiColor, Style};

use super::{own_figures_heading, shown, tally};
use crate::diagnostic::Theme;
use crate::harness::changes::diff::{self, Kind, Line};
use crate::harness::{Finding, Handled, Problem, Results, Spec};
use crate::lesson::Status;
use crate::render::printable;

/// The most lines of one diff in a run's results. A review shows them all.
const MOST_LINES: usize = 120;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTE: Style = AnsiColor::Yellow.on_default();
const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();

pub fn results(results: &Results) -> String {
    let mut text = String::new();
    let (own, others): (Vec<_>, Vec<_>) = results.findings().partition(|it| it.1.is_own_figures());
    for (spec, finding) in others {
        text += &headline(spec, finding);
        let details = details(finding, MOST_LINES);
        if !details.is_empty() {
            text += &format!("{details}\n");
        }
    }
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
    if !own.is_empty() {
        text += &format!("{}\n", own_figures(&own));
    }
    let style = if results.status() == Status::Fine { GOOD } else { BAD }.bold();
    text += &format!("{style}{}{style:#}\n", tally(results));
    text + &advice(results)
}

/// The results in which nothing of a lesson has changed, as one group.
pub fn own_figures(group: &[(Option<&Spec>, &Finding)]) -> String {
    let lines: String =
        group.iter().map(|&(spec, it)| format!("  {}", headline(spec, it))).collect();
    format!("{STRONG}{}:{STRONG:#}\n{lines}", own_figures_heading(group.len()))
}

/// Everything that a reviewer needs to judge one finding, the spec's text included.
pub fn review(spec: &Spec, source: &str, finding: &Finding) -> String {
    let mut text = format!("{STRONG}{}{STRONG:#}\n", shown(&spec.path));
    for (number, line) in (1..).zip(source.lines()) {
        text += &format!("{FAINT}{number:>4} │{FAINT:#} {}\n", printable(line));
    }
    text += &format!("\n{}{}", headline(None, finding), details(finding, usize::MAX));
    if let Problem::New { after } | Problem::Damaged { after, .. } = &finding.problem {
        text += &drawn(&diff::lines("", after), usize::MAX);
    }
    text
}

pub fn headline(spec: Option<&Spec>, finding: &Finding) -> String {
    let style = match (finding.status(), &finding.handled) {
        (Status::Fine, Handled::Settled) => GOOD,
        (Status::Fine, _) => NOTE,
        _ => BAD,
    };
    let (word, path) = (labelled(style, finding.word()), shown(&finding.path));
    match spec.filter(|spec| spec.path != finding.path) {
        Some(spec) => format!("{word} {}  {FAINT}{path}{FAINT:#}\n", shown(&spec.path)),
        None => format!("{word} {path}\n"),
    }
}

/// One line that says what was done to a file.
pub fn done(word: &str, path: &std::path::Path) -> String {
    format!("{} {}\n", labelled(GOOD, word), shown(path))
}

fn labelled(style: Style, word: &str) -> String {
    let style = style.bold();
    format!("{style}{word:<8}{style:#}")
}

/// What follows a headline: the change in memory terms, then the diff.
pub fn details(finding: &Finding, most_lines: usize) -> String {
    let summary = || -> String {
        finding
            .summary()
            .iter()
            .map(|it| format!("  {STRONG}{}{STRONG:#}\n", printable(it)))
            .collect()
    };
    match (&finding.handled, &finding.problem) {
        (Handled::Unwritable(_), _) => summary(),
        (_, Problem::NoResult(failure)) => failure.rejection.render(Theme::Coloured),
        (Handled::Settled, Problem::Changed { .. }) | (_, Problem::Moved) => summary(),
        (Handled::Settled, _) | (_, Problem::New { .. } | Problem::Orphaned { .. }) => {
            String::new()
        }
        (_, Problem::Damaged { .. }) => summary(),
        (_, Problem::Changed { before, after, comparable }) => {
            // The JVM's own figures would bury the rest, so they are shown only if they are all.
            let before = if comparable == after { before } else { comparable };
            format!("{}\n{}", summary(), drawn(&diff::lines(before, after), most_lines))
        }
    }
}

fn drawn(lines: &[Line], most: usize) -> String {
    let mut text = String::new();
    for line in lines.iter().take(most) {
        let (sign, style) = match line.kind {
            Kind::Same => (' ', Style::new()),
            Kind::Removed => ('-', BAD),
            Kind::Added => ('+', GOOD),
            Kind::Gap => ('⋮', FAINT),
        };
        if line.kind != Kind::Same || line.pieces.iter().any(|piece| !piece.text.is_empty()) {
            text += &format!("  {style}{sign} {style:#}");
        }
        for piece in &line.pieces {
            let style = if piece.changed { style.bold().underline() } else { style };
            text += &format!("{style}{}{style:#}", piece.text);
        }
        text.push('\n');
    }
    if lines.len() > most {
        text += &format!("  and {} more lines, which `jmem review` shows\n", lines.len() - most);
    }
    text
}

fn advice(results: &Results) -> String {
    let any = |test: fn(&Finding) -> bool| results.findings().any(|(_, finding)| test(finding));
    let mut advice = String::new();
    if any(|it| it.handled == Handled::Proposed) {
        advice += "Step through the results with `jmem review`, or take all with `jmem review --accept`.\n";
        if any(Finding::is_own_figures) {
            advice += "`jmem review --accept --own-figures` takes just those with only the JVM's own figures.\n";
        }
    } else if any(|it| {
        it.handled == Handled::Left && matches!(it.word(), "new" | "changed" | "renamed" | "moved")
    }) {
        advice +=
            "If the results are right, record them with `jmem test --update` and commit them.\n";
    }
    if any(|it| it.word() == "orphaned") {
        advice +=
            "`jmem test --prune` removes orphaned snapshots, but keeps those of a failing spec.\n";
    }
    advice
}
