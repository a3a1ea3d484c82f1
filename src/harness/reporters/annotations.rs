//! Workflow commands, which GitHub Actions shows at their lines in a pull request.

use std::path::Path;

use crate::harness::{Finding, Problem, Results, Spec};
use crate::lesson::{Folders, Status};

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
        (Some(spec), Problem::NoResult { rejection, .. }) => (rejection
            .diagnostics
            .iter()
            .take(10))
        .map(|diagnostic| {
            let parts =
                [Some(&diagnostic.message), diagnostic.label.as_ref(), diagnostic.hint.as_ref()];
            let message = Vec::from_iter(parts.into_iter().flatten().cloned()).join("\n");
            match diagnostic.span.filter(|span| rejection.sources.get(span.file).is_some()) {
                Some(span) => {
                    let file = spec.suite.root.join(rejection.sources[span.file].name());
                    command(&Folders::absolute(&file), rejection.sources.line(span), &message)
                }
                None => command(&spec.path, 1, &message),
            }
        })
        .collect(),
        (Some(spec), Problem::New { .. } | Problem::Changed { .. }) => {
            let snapshot = Folders::relative(&finding.path, workspace);
            command(&spec.path, 1, &format!("{snapshot}:\n{}", finding.summary().join("\n")))
        }
        _ => command(&finding.path, 1, &finding.summary().join("\n")),
    }
}

fn escape(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    crate::render::printable(&text).into()
}
