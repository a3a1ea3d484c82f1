//! What is wrong with a document: its settings, its code, and then its expectations.

use gen_lsp_types as lsp;

use super::document::Document;
use crate::diagnostic::{Diagnostic, FileId, MOST_SHOWN, Severity, Sources, Span};
use crate::lesson::{Lesson, Verdict};
use crate::machine;
use crate::render::failures;
use crate::report::{Ending, Limit};
use crate::settings::{Target, front};

pub struct Checked {
    pub diagnostics: Vec<lsp::Diagnostic>,
    /// False if the program was cut short by less than the usual budget.
    pub is_complete: bool,
}

pub fn check(document: &Document, budget: u64) -> Checked {
    let mut is_complete = true;
    let (sources, found) = if document.is_config() {
        check_config(&document.text)
    } else {
        match document.lesson() {
            Ok(lesson) => {
                let mut verdict = Verdict::default();
                for target in lesson.targets() {
                    let diagnostics = run(&lesson, target, budget, &mut is_complete);
                    verdict.add(Verdict {
                        diagnostics: diagnostics.unwrap_or_else(|it| it),
                        ..Verdict::default()
                    });
                }
                (lesson.sources, verdict.diagnostics)
            }
            Err(rejection) => (rejection.sources, rejection.diagnostics),
        }
    };
    let diagnostics =
        found.iter().take(MOST_SHOWN).map(|it| convert(it, &sources, document)).collect();
    Checked { diagnostics, is_complete }
}

fn check_config(text: &str) -> (Sources, Vec<Diagnostic>) {
    let mut sources = Sources::new();
    let file: FileId = sources.add("", text.to_owned());
    (sources, front::parse_defaults(text, file).err().into_iter().collect())
}

fn run(
    lesson: &Lesson,
    target: Target,
    budget: u64,
    is_complete: &mut bool,
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let settings = lesson.settings(target)?;
    if !lesson.front.compiles() {
        let intended = lesson.intended_errors(&settings).map_err(|it| it.diagnostics)?;
        return Ok(intended.into_iter().map(Diagnostic::warning).collect());
    }
    let options = machine::Options { budget, ..Default::default() };
    let report = lesson.run(&settings, &options)?;
    if budget < machine::DEFAULT_BUDGET
        && matches!(report.ending, Ending::Stopped { limit: Limit::Work(_) | Limit::Steady, .. })
    {
        *is_complete = false;
        let failed = report.failed_expectations();
        return Ok(failed.map(|it| failures::expectation(it, &report.setup)).collect());
    }
    let verdict = lesson.verdict(&settings, &report, &options);
    // With the usual budget, another of the spec's runs may reach what this one missed.
    *is_complete &= budget >= machine::DEFAULT_BUDGET || report.unreached.is_empty();
    Ok(verdict.diagnostics)
}

/// A fault in another file is shown on the first line, with its own place in the message.
fn convert(diagnostic: &Diagnostic, sources: &Sources, document: &Document) -> lsp::Diagnostic {
    let is_here = |span: &Span| sources.get(span.file).is_some_and(|it| it.text() == document.text);
    let elsewhere = diagnostic.span.filter(|span| !is_here(span)).and_then(|span| {
        Some(format!("{}:{}: ", sources.get(span.file)?.name(), sources.line(span)))
    });
    let message = elsewhere.unwrap_or_default() + &diagnostic.in_words();
    let first_line = 0..document.text.find('\n').unwrap_or(document.text.len());
    let related =
        diagnostic.related.iter().filter(|(span, _)| is_here(span)).map(|(span, label)| {
            let location =
                lsp::Location { uri: document.uri.clone(), range: document.range(span.range()) };
            lsp::DiagnosticRelatedInformation { location, message: label.clone() }
        });
    lsp::Diagnostic {
        range: document.range(diagnostic.span.filter(is_here).map_or(first_line, Span::range)),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        source: Some("jmem".into()),
        message: lsp::Message::String(message),
        related_information: Some(related.collect()),
        ..lsp::Diagnostic::default()
    }
}
