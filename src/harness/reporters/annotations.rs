//! Workflow commands, which GitHub Actions shows at their lines in a pull request.

use std::path::Path;

use super::own_figures_heading;
use crate::diagnostic::Diagnostic;
use crate::harness::{Finding, Problem, Results, Spec};
use crate::lesson::{Failure, Folders, Status};

/// GitHub shows no more errors of one step.
const MOST: usize = 10;

/// `workspace` is the top of the checkout, from which files are named. Each failing spec has its
/// first error shown before any has a second.
pub fn render(results: &Results, workspace: &Path) -> String {
    let failures = results.findings().filter(|(_, finding)| finding.status() != Status::Fine);
    let (own, failures): (Vec<_>, Vec<_>) = failures.partition(|(_, it)| it.is_own_figures());
    let of_spec = |findings: &[(Option<&Spec>, &Finding)]| -> Vec<String> {
        findings.iter().flat_map(|&(spec, finding)| annotate(spec, finding, workspace)).collect()
    };
    let mut queues =
        Vec::from_iter(failures.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).map(of_spec));
    if !own.is_empty() {
        queues.push(vec![format!(
            "::error title=jmem changed::{}\n",
            own_figures_heading(own.len())
        )]);
    }
    if queues.len() > MOST {
        let rest = queues.drain(MOST - 1..).count();
        queues.push(vec![format!("::error title=jmem::and {rest} more, which the log lists\n")]);
    }
    let rounds = (0..MOST).flat_map(|round| queues.iter().filter_map(move |it| it.get(round)));
    rounds.take(MOST).map(String::as_str).collect()
}

fn annotate(spec: Option<&Spec>, finding: &Finding, workspace: &Path) -> Vec<String> {
    let command = |file: &Path, line: u32, message: &str| {
        let file =
            escape(&Folders::relative(file, workspace)).replace(':', "%3A").replace(',', "%2C");
        format!(
            "::error file={file},line={line},title=jmem {}::{}\n",
            finding.word(),
            escape(message)
        )
    };
    match (spec, &finding.problem) {
        (Some(spec), Problem::NoResult(Failure { rejection, .. })) => {
            let sources = &rejection.sources;
            let place = |diagnostic: &Diagnostic| match diagnostic
                .span
                .filter(|span| sources.get(span.file).is_some())
            {
                Some(span) => {
                    let file = spec.suite.root.join(sources[span.file].name());
                    command(&Folders::absolute(&file), sources.line(span), &message(diagnostic))
                }
                None => command(&spec.path, 1, &message(diagnostic)),
            };
            rejection.diagnostics.iter().take(MOST).map(place).collect()
        }
        (Some(spec), Problem::New { .. } | Problem::Changed { .. } | Problem::Moved) => {
            let snapshot = Folders::relative(&finding.path, workspace);
            vec![command(&spec.path, 1, &format!("{snapshot}:\n{}", finding.summary().join("\n")))]
        }
        _ => vec![command(&finding.path, 1, &finding.summary().join("\n"))],
    }
}

fn message(diagnostic: &Diagnostic) -> String {
    let parts = [Some(&diagnostic.message), diagnostic.label.as_ref(), diagnostic.hint.as_ref()];
    Vec::from_iter(parts.into_iter().flatten().cloned()).join("\n")
}

fn escape(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    crate::render::printable(&text).into()
}
