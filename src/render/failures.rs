//! What makes a run fail, as diagnostics that point into the spec.

use super::text::value;
use super::words::Language;
use crate::diagnostic::Diagnostic;
use crate::report::map::Value;
use crate::report::{Ending, Expectation, Limit, Report, Setup, Side};

/// Failed expectations, then the limit or refusal that stopped the run.
pub fn diagnostics(report: &Report) -> Vec<Diagnostic> {
    let failed = report.failed_expectations().map(|it| expectation(it, &report.setup));
    failed.chain(ending(&report.ending)).collect()
}

pub fn expectation(failed: &Expectation, setup: &Setup) -> Diagnostic {
    let label = match &failed.threw {
        Some(thrown) => format!("this threw {thrown}"),
        None if failed.wants_throw => "nothing was thrown".to_owned(),
        None if failed.text == "false" => "this place must not be reached".to_owned(),
        None => "this is false".to_owned(),
    };
    let hint = match failed.sides.as_slice() {
        [] => {
            "put `snapshot \"here\";` on the line above to see the memory at this point".to_owned()
        }
        sides => sides.iter().map(side).collect::<Vec<_>>().join("\n"),
    };
    Diagnostic::error(failed.span, format!("expectation failed on {}", setup.name()))
        .label(label)
        .hint(hint)
}

fn side(side: &Side) -> String {
    let made = match (&side.value, &side.made_at) {
        (Value::Reference(_), Some(place)) => format!(", made at line {}", place.line),
        _ => String::new(),
    };
    format!("`{}` is {}{made}", side.text, value(&side.value))
}

pub fn ending(ending: &Ending) -> Option<Diagnostic> {
    match ending {
        Ending::Refused { message, hint, span } => {
            let refusal = Diagnostic::unplaced(message).hint(hint);
            Some(span.iter().fold(refusal, |refusal, span| refusal.at(*span)))
        }
        Ending::Stopped { limit, declared: false, span, .. } => {
            let stop = Diagnostic::unplaced(Language::English.stopped(*limit)).hint(advice(*limit));
            Some(span.iter().fold(stop, |stop, span| stop.at(*span).label("it stopped here")))
        }
        _ => None,
    }
}

fn advice(limit: Limit) -> &'static str {
    match limit {
        Limit::Work(_) => {
            "if it is meant never to end, put `ends: false` in the front matter; \
             if it only needs longer, raise --budget"
        }
        Limit::Steady => {
            "if it is meant never to end, put `ends: false` in the front matter; \
             a higher --budget also waits longer for something to grow"
        }
        Limit::Threads(_) => {
            "to run out of threads sooner, set a process limit: `model: {native-memory: 64m}`"
        }
        Limit::Maps(_) => "move the `snapshot` out of the loop, or put it under an `if`",
        Limit::HostMemory(_) => "a smaller -Xmx shows the same lesson with less data",
    }
}
