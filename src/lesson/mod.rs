//! A lesson: a spec or some Java files with their settings, and the pipeline that runs them.
//!
//! Every command goes through here, so they can't disagree. This module reads files; it never
//! writes one, and knows nothing of terminals, snapshots or output formats.

mod claims;
mod comments;
mod folders;
mod lines;
mod load;
mod neighbours;
mod read;
pub(crate) mod scan;
mod variants;
mod verdict;
pub mod what_if;
#[cfg(feature = "tools")]
pub mod workers;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

pub use folders::{CONFIG_FILE, Folders, has_extension, is_source};
pub use load::{Loader, Request};
pub use read::{normalize_line_ends, text_of, unreadable};
pub use variants::Variants;
pub use verdict::{Failure, Status, Verdict};
#[cfg(feature = "tools")]
pub use workers::{STACK_BYTES, on_big_stack};

use crate::compile::{self, Library};
use crate::diagnostic::{self, Diagnostic, FileId, Sources, Span, Theme};
use crate::machine;
use crate::program::Program;
use crate::render::gc_log;
use crate::report::{Ending, Event, Report, Timeline};
use crate::settings::front::{On, SettingsError};
use crate::settings::{Complaint, FrontMatter, Release, Settings, Target};
use crate::syntax;
use crate::syntax::tree::{Ask, Directive, Unit};

/// Loaded and parsed, and ready to run on any release.
pub struct Lesson {
    /// Its files, and each `jmem.yaml` above it.
    pub sources: Sources,
    /// The file that was asked for.
    pub file: FileId,
    /// The file that `at` counts lines in: the one whose `main` runs.
    pub main: FileId,
    /// The command line, over the front matter, over the folders' defaults.
    pub front: FrontMatter,
    /// Every file on disk that went into it.
    pub inputs: Vec<PathBuf>,
    /// Syntax errors wait here, because a spec may be about one.
    units: Result<Vec<Unit>, Vec<Diagnostic>>,
    /// The code of the files that have syntax errors.
    unparsed: Vec<Span>,
    /// The runs that it asks for itself, whatever the command line says.
    own_targets: Vec<Target>,
    coverage: RefCell<claims::Coverage>,
}

impl Lesson {
    /// Loads one file from disk, with no command line.
    pub fn open(path: &Path) -> Result<Lesson, Rejection> {
        Loader::default().open(&[path.into()])
    }

    /// A lesson that touches no file. It is plain Java if `name` ends in `.java`.
    pub fn from_text(name: &str, text: &str) -> Result<Lesson, Rejection> {
        Loader::default().detached(name, text)
    }

    pub fn releases(&self) -> &[Release] {
        self.front.releases()
    }

    pub fn targets(&self) -> Vec<Target> {
        self.front.targets()
    }

    /// The settings of a run with the first value of each parameter.
    pub fn settings(&self, on: impl On) -> Result<Settings, SettingsError> {
        self.front.settings(on)
    }

    /// The syntax trees, that of the file with `main` first.
    pub fn units(&self) -> Result<&[Unit], Vec<Diagnostic>> {
        self.units.as_deref().map_err(Vec::clone)
    }

    /// Where the program's code is, with its tree if it has one.
    pub fn code(&self) -> Vec<(Span, Option<&Unit>)> {
        let parsed = self.units.iter().flatten().map(|unit| (unit.span, Some(unit)));
        parsed.chain(self.unparsed.iter().map(|&span| (span, None))).collect()
    }

    /// Each `ask`, with the span of its statement.
    pub fn asks(&self) -> impl Iterator<Item = (Span, &Ask)> {
        let all = self.units.iter().flatten().flat_map(|unit| &unit.directives);
        all.filter_map(|(span, directive)| match &**directive {
            Directive::Ask(ask) => Some((*span, ask)),
            _ => None,
        })
    }

    pub fn compile(&self, settings: &Settings) -> Result<Program, Vec<Diagnostic>> {
        let options = compile::Options { params: &settings.params };
        compile::compile(&self.sources, self.units()?, &Library::shared(settings.release), &options)
    }

    /// The whole pipeline. An error is a compile error; all else is in the report.
    pub fn run(
        &self,
        settings: &Settings,
        options: &machine::Options,
    ) -> Result<Report, Vec<Diagnostic>> {
        Ok(self.run_logged(settings, options)?.0)
    }

    /// The same, with the logs that the flags send to files.
    pub fn run_logged(
        &self,
        settings: &Settings,
        options: &machine::Options,
    ) -> Result<(Report, Vec<LogFile>), Vec<Diagnostic>> {
        let program = self.compile(settings)?;
        if let Some(test) = program.entry.is_none().then(|| self.test_annotation()).flatten() {
            let hint = "add `public static void main(String[] args)`, and call this method from it";
            let refusal = Diagnostic::error(test, "jmem starts at `main`, and has no test runner");
            return Err(vec![refusal.hint(hint).gap()]);
        }
        self.check_lines(&program).map_err(|error| vec![error])?;
        let mut report =
            machine::run(&program, Library::shared(settings.release), settings, options);
        let logs = gc_log::render(&report, settings);
        report.events = Timeline::merged(report.events, logs.printed);
        let was_stopped = matches!(report.ending, Ending::Stopped { .. });
        let needs_trimming = if options.observe { settings.log.is_on() } else { was_stopped };
        if needs_trimming {
            report.events = Timeline::trimmed(report.events);
        }
        report.events.splice(..0, settings.warnings.iter().map(Event::from));
        Ok((report, logs.files.into_iter().collect()))
    }

    fn test_annotation(&self) -> Option<Span> {
        let tokens = syntax::tokens(&self.sources, self.units().ok()?.first()?);
        let mut pairs = tokens.windows(2).map(|pair| pair[0].to(pair[1]));
        pairs.find(|&pair| self.sources.text(pair) == "@Test")
    }

    /// A report for each of the lesson's targets.
    pub fn run_all(&self, options: &machine::Options) -> Result<Vec<Report>, Rejection> {
        let run = |target: Target| self.run(&self.settings(target)?, options);
        self.targets().into_iter().map(run).collect::<Result<_, _>>().map_err(|it| self.reject(it))
    }

    /// What a lesson that passes has to show: its report, or the compile errors that it is about.
    pub fn result(
        &self,
        settings: &Settings,
        options: &machine::Options,
    ) -> Result<Result<Report, Vec<Diagnostic>>, Verdict> {
        if !self.front.compiles() {
            return self.intended_errors(settings).map(Err);
        }
        let report = self.run(settings, options).map_err(Verdict::unusable)?;
        match self.verdict(settings, &report, options) {
            Verdict { status: Status::Fine, .. } => Ok(Ok(report)),
            verdict => Err(verdict),
        }
    }

    /// The errors that a spec with `compiles: false` is about. A gap in jmem is not one.
    pub fn intended_errors(&self, settings: &Settings) -> Result<Vec<Diagnostic>, Verdict> {
        let errors = self.compile(settings).err().unwrap_or_default();
        let (mut diagnostics, of_java): (Vec<_>, Vec<_>) =
            errors.into_iter().partition(|it| it.is_gap);
        if !of_java.is_empty() {
            let diagnostics = self.claims_without_a_run();
            let failed = Verdict { status: Status::Failed, diagnostics };
            return if failed.diagnostics.is_empty() { Ok(of_java) } else { Err(failed) };
        }
        let complaint = match diagnostics.is_empty() {
            true => Complaint::new("the spec is about a compile error, but it compiles")
                .hint("put the error back, or remove `compiles: false`"),
            false => Complaint::new("the spec is about a compile error, but only jmem refuses it")
                .hint("javac may well accept it; write the lesson with what jmem has"),
        };
        diagnostics.push(complaint.at(self.front.compiles.as_ref().and_then(|it| it.span)));
        Err(Verdict { status: Status::Failed, diagnostics })
    }

    /// A warning if comments name JVM flags that the run wasn't given.
    pub fn unused_comment_flags(&self, settings: &Settings) -> Option<Diagnostic> {
        comments::unused_flags(&self.sources, self.main, settings)
    }

    /// Puts diagnostics of this lesson together with its text.
    pub fn reject(&self, diagnostics: impl Into<Vec<Diagnostic>>) -> Rejection {
        Rejection { sources: self.sources.clone(), diagnostics: diagnostics.into() }
    }
}

/// The name that a flag gives a log, and the log's text.
pub type LogFile = (String, String);

impl From<SettingsError> for Vec<Diagnostic> {
    fn from(error: SettingsError) -> Vec<Diagnostic> {
        vec![error.diagnostic]
    }
}

/// Diagnostics with the text that they point into.
#[derive(Debug, Clone)]
pub struct Rejection {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl Rejection {
    pub fn render(&self, theme: Theme) -> String {
        diagnostic::render(&self.diagnostics, &self.sources, theme)
    }
}

impl From<Diagnostic> for Rejection {
    fn from(diagnostic: Diagnostic) -> Rejection {
        Rejection { sources: Sources::new(), diagnostics: vec![diagnostic] }
    }
}

impl From<Complaint> for Rejection {
    fn from(complaint: Complaint) -> Rejection {
        complaint.at(None).into()
    }
}

impl std::fmt::Display for Rejection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.render(Theme::Plain))
    }
}
