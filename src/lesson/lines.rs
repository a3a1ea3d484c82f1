//! Sees to it that an item of `at` or a name of `focus` never goes without its effect in silence.

use std::collections::BTreeSet;

use super::Lesson;
use crate::diagnostic::Diagnostic;
use crate::program::{Directive, Op, Program};
use crate::report::{Moment, Report};
use crate::settings::{At, Complaint, Site};

impl Lesson {
    pub(super) fn check_lines(&self, program: &Program) -> Result<(), Diagnostic> {
        for at in self.front.at.iter().flatten() {
            let checked = match &at.value.site {
                Site::Line(line) => self.check_line(*line, program),
                Site::Return(name) => check_method(&at.value.site, name, program),
            };
            checked.map_err(|complaint| complaint.at(at.span))?;
        }
        self.check_focus(program)
    }

    fn check_line(&self, line: u32, program: &Program) -> Result<(), Complaint> {
        let lines: BTreeSet<u32> = program
            .instructions()
            .filter(|op| op.span.file == self.main)
            .map(|op| op.line)
            .collect();
        let hint = match (lines.range(line..).next(), lines.last()) {
            (Some(&next), _) if next == line => return Ok(()),
            (Some(next), _) => {
                format!("a map is captured before a line runs; the next with code is line {next}")
            }
            (_, Some(last)) => format!("the last with code is line {last}"),
            _ => "the file has no code".into(),
        };
        let message = format!("line {line} has no code in `{}`", self.sources[self.main].name());
        Err(Complaint::new(message).hint(hint))
    }

    fn check_focus(&self, program: &Program) -> Result<(), Diagnostic> {
        let of_snapshots = program.instructions().flat_map(|instruction| match &instruction.op {
            Op::Directive(directive) => match &**directive {
                Directive::Snapshot { picture, .. } => picture.focus(),
                _ => &[],
            },
            _ => &[],
        });
        let mut known = None;
        for name in self.front.picture.focus().iter().chain(of_snapshots) {
            let known = known.get_or_insert_with(|| focusable(program));
            if !known.contains(&name.value) {
                let what = "variable, static, tracked object or class";
                let known = known.iter().map(String::as_str);
                return Err(Complaint::unknown(what, &name.value, known).at(name.span));
            }
        }
        Ok(())
    }

    /// A warning for each item of `at` that has no map in the report.
    pub fn unreached_lines(&self, report: &Report) -> Vec<Diagnostic> {
        let is_of = |moment: &Moment, at: &At| match moment {
            Moment::BeforeLine { line } => at.site == Site::Line(*line) && at.times.contains(&1),
            Moment::BeforeLineAgain { line, time } => {
                at.site == Site::Line(*line) && at.times.contains(time)
            }
            Moment::Returns { method, .. } => method
                .rsplit_once('.')
                .is_some_and(|(class, name)| at.site.is_return_of(class, name)),
            _ => false,
        };
        let has_map = |at: &At| report.maps().any(|map| is_of(&map.moment, at));
        let unreached = self.front.at.iter().flatten().filter(|at| !has_map(&at.value));
        let warnings = unreached.map(|at| {
            let (site, what) = match &at.value.site {
                Site::Line(line) => (format!("reaches line {line}"), "line"),
                Site::Return(method) => (format!("returns from `{method}`"), "return"),
            };
            let times = match at.value.times.start() {
                1 => String::new(),
                times => format!(" {times} times"),
            };
            let message = format!("the run on {} never {site}{times}", report.setup.name());
            Complaint::new(message).hint(format!("so that {what} has no map")).at(at.span).warning()
        });
        warnings.collect()
    }
}

fn check_method(site: &Site, name: &str, program: &Program) -> Result<(), Complaint> {
    let methods = || {
        let all = program
            .classes
            .iter()
            .flat_map(|class| class.methods.iter().map(move |it| (class, it)));
        all.filter(|(_, method)| method.code.is_some())
    };
    if methods().any(|(class, method)| site.is_return_of(&class.name, &method.name)) {
        return Ok(());
    }
    let names: BTreeSet<&str> = methods().map(|(_, method)| &*method.name).collect();
    Err(Complaint::unknown(
        "method",
        name,
        names.iter().copied().filter(|it| !it.contains(['<', '$'])),
    ))
}

/// Every name that `focus` may have.
fn focusable(program: &Program) -> BTreeSet<String> {
    let mut names: BTreeSet<String> = program.tracked.iter().map(|it| it.to_string()).collect();
    for class in &program.classes {
        let simple = class.name.rsplit(['/', '$']).next().unwrap_or_default();
        let statics =
            class.fields.iter().filter(|it| it.access.contains(crate::program::Access::STATIC));
        names.extend(statics.flat_map(|it| [it.name.to_string(), format!("{simple}.{}", it.name)]));
        let locals = class.methods.iter().flat_map(|it| &it.code).flat_map(|code| &code.locals);
        names.extend(locals.map(|local| local.name.to_string()).chain([simple.to_owned()]));
    }
    names.retain(|name| !name.contains('$') && !name.starts_with(|it: char| it.is_ascii_digit()));
    names
}
