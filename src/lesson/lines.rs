//! Sees to it that a line of `at` never goes without its map in silence.

use std::collections::BTreeSet;

use super::Lesson;
use crate::diagnostic::Diagnostic;
use crate::program::Program;
use crate::report::{Moment, Report};
use crate::settings::Complaint;

impl Lesson {
    pub(super) fn check_lines(&self, program: &Program) -> Result<(), Diagnostic> {
        let Some(wanted) = &self.front.at else { return Ok(()) };
        let methods = program.classes.iter().flat_map(|class| &class.methods);
        let ops = methods.flat_map(|method| &method.code).flat_map(|code| &code.instructions);
        let lines: BTreeSet<u32> =
            ops.filter(|op| op.span.file == self.main).map(|op| op.line).collect();
        let Some(empty) = wanted.iter().find(|line| !lines.contains(&line.value)) else {
            return Ok(());
        };
        let hint = match (lines.range(empty.value..).next(), lines.last()) {
            (Some(next), _) => {
                format!("a map is captured before a line runs; the next with code is line {next}")
            }
            (_, Some(last)) => format!("the last with code is line {last}"),
            _ => "the file has no code".into(),
        };
        let message =
            format!("line {} has no code in `{}`", empty.value, self.sources[self.main].name());
        Err(Complaint::new(message).hint(hint).at(empty.span))
    }

    /// A warning for each line of `at` that has no map in the report.
    pub fn unreached_lines(&self, report: &Report) -> Vec<Diagnostic> {
        let has_map = |line| report.maps().any(|map| map.moment == Moment::BeforeLine { line });
        let unreached = self.front.at.iter().flatten().filter(|line| !has_map(line.value));
        let warnings = unreached.map(|line| {
            let message =
                format!("the run on JDK {} never reaches line {}", report.setup.jdk, line.value);
            Complaint::new(message).hint("so that line has no map").at(line.span).warning()
        });
        warnings.collect()
    }
}
