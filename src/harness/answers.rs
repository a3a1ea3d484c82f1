//! Runs a spec with the other values of its parameters, for the answers that papers may have.

use std::fmt::Write;

use crate::diagnostic::Diagnostic;
use crate::lesson::{Lesson, Status, Variants, Verdict};
use crate::machine;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::Report;
use crate::settings::{Settings, Target};

/// How the heading of this part of a snapshot starts.
pub const HEADING: &str = "== answers for ";
/// Stands between a question and its answer.
pub const ARROW: &str = "  →";
/// Stands in place of the answers for values that `jmem exercise` passes over.
pub const RULED_OUT: &str = "ruled out by ";

/// The end of a snapshot: nothing, unless the spec has both parameters and questions. Values that
/// can't be run at all fail the spec, as they would fail `jmem exercise`.
pub fn of_variants(
    lesson: &Lesson,
    target: Target,
    options: &machine::Options,
) -> Result<String, Verdict> {
    let variants = lesson.variants();
    let mut text = format!("\n{HEADING}{} ==\n", choice(&variants));
    for values in &variants.sets[1..] {
        let settings = lesson.front.settings_with(target, values.clone());
        let settings = settings.map_err(|it| Verdict::unusable(it.into()))?;
        let lines = answers(lesson, &settings, options).map_err(|mut verdict| {
            let note = format!("that is with {}", named_values(&settings));
            verdict.diagnostics.push(Diagnostic::unplaced(note));
            verdict
        })?;
        writeln!(text, "\n{}", printable(&named_values(&settings))).ok();
        lines.iter().for_each(|line| _ = writeln!(text, "  {}", printable(line).trim_end()));
    }
    let has_answers =
        variants.sets.len() > 1 && lesson.asks().next().is_some() && lesson.front.compiles();
    Ok(if has_answers { text } else { String::new() })
}

fn choice(Variants { sets, possible }: &Variants) -> String {
    match (sets.len() - 1, possible - 1) {
        (1, 1) => "the other set of values".into(),
        (tried, others) if tried as u64 == others => format!("all {others} other sets of values"),
        (tried, _) if *possible == u64::MAX => format!("{tried} of the other sets of values"),
        (tried, others) => format!("{tried} of the {others} other sets of values"),
    }
}

fn answers(
    lesson: &Lesson,
    settings: &Settings,
    options: &machine::Options,
) -> Result<Vec<String>, Verdict> {
    if !lesson.front.compiles() {
        return match lesson.result(settings, options) {
            Err(verdict) if verdict.status == Status::Unusable => Err(verdict),
            _ => Ok(Vec::new()),
        };
    }
    let report = lesson.run(settings, options).map_err(Verdict::unusable)?;
    let verdict = lesson.verdict(settings, &report, options);
    match verdict.status {
        Status::Fine => Ok(key(&report)),
        Status::Failed => Ok(vec![match report.failed_expectations().next() {
            Some(failed) => format!("{RULED_OUT}`expect {}`", failed.text),
            None => format!("{RULED_OUT}an `expect` that isn't reached"),
        }]),
        Status::Unusable => Err(verdict),
    }
}

fn key(report: &Report) -> Vec<String> {
    let asked = report.questions();
    asked
        .map(|it| format!("{}{ARROW} {}", it.question, Language::English.answer(&it.answer)))
        .collect()
}

fn named_values(settings: &Settings) -> String {
    let values = settings.params.iter().map(|(name, value)| format!("{name} = {value}"));
    values.collect::<Vec<_>>().join(", ")
}
