//! Workflow commands, which GitHub Actions shows at their lines in a pull request.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::harness::{Finding, Problem, Results, Spec};
use crate::lesson::{Failure, Folders, Status};

/// For one spec.
const MOST_DIAGNOSTICS: usize = 10;

/// `workspace` is the top of the checkout, from which files are named.
pub fn render(results: &Results, workspace: &Path) -> String {
    let failures = results.findings().filter(|(_, finding)| finding.status() != Status::Fine);
    failures.map(|(spec, finding)| annotate(spec, finding, workspace)).collect()
}

fn annotate(spec: Option<&Spec>, finding: &Finding, workspace: &Path) -> String {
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
            rejection.diagnostics.iter().take(MOST_DIAGNOSTICS).map(place).collect()
        }
        (Some(spec), Problem::New { .. } | Problem::Changed { .. }) => {
            let snapshot = Folders::relative(&finding.path, workspace);
            command(&spec.path, 1, &format!("{snapshot}:\n{}", finding.summary().join("\n")))
        }
        _ => command(&finding.path, 1, &finding.summary().join("\n")),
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
