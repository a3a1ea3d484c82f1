//! `jmem java`: a stand-in for the launcher.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::console::{Streams, show};
use super::options::{Budget, Input};
use super::{dumps, logs, terminal};
use crate::files::Outputs;
use crate::lesson::{Rejection, Status, is_source};
use crate::machine;
use crate::render::text;
use crate::render::words::Language;
use crate::report::{Ending, Stream};
use crate::settings::front::SettingsError;

#[derive(Args)]
#[command(
    override_usage = "jmem java [OPTIONS] [JVM FLAGS] <FILE>... [--] [ARGUMENT]...",
    after_help = "JVM flags, such as -Xmx20m, may stand anywhere before a `--`. \
                  The exit status is the program's."
)]
pub struct Java {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    budget: Budget,
    /// The program's files with the main one first, then its arguments
    #[arg(value_name = "FILE", required = true, allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Arguments for the program that would pass for files or flags
    #[arg(value_name = "ARGUMENT", last = true)]
    arguments: Vec<String>,
}

impl Java {
    pub fn run(self, flags: Vec<String>) -> Result<u8, Rejection> {
        let count = 1 + self.words[1..].iter().take_while(|word| is_source(word.as_ref())).count();
        let files: Vec<PathBuf> = self.words[..count].iter().map(PathBuf::from).collect();
        let arguments = self.words[count..].iter().map(|word| word.to_string_lossy().into());
        let arguments = arguments.chain(self.arguments).collect();

        let lesson = self.input.loader(flags.clone()).open(&files)?;
        let settings = match lesson.settings(self.input.one_release(&lesson)?) {
            Ok(settings) => settings,
            Err(SettingsError { launch: Some(failure), .. }) => {
                show(Stream::Out, &failure.stdout());
                show(Stream::Err, &failure.stderr());
                return Ok(1);
            }
            Err(error) => return Err(lesson.reject(error)),
        };
        let error_dump = dumps::on_error(&settings, &flags);
        let streams = Arc::new(Streams::new(settings.log.is_on() || !settings.warnings.is_empty()));
        let options = machine::Options {
            observe: false,
            arguments,
            error_dump,
            console: Some(streams.clone()),
            ..self.budget.options()
        };
        let (report, logs) =
            lesson.run_logged(&settings, &options).map_err(|it| lesson.reject(it))?;
        streams.finish(&report);
        logs::write(&logs, &flags, settings.release, &lesson, &mut Outputs::default())?;
        dumps::write_on_error(&report, options.error_dump.as_ref(), &lesson)?;

        let verdict = lesson.verdict(&settings, &report, &options);
        if verdict.status == Status::Fine && matches!(report.ending, Ending::Deadlock { .. }) {
            // A JVM would hang here, so the program has no status of its own.
            let waits = text::ending(&report, Language::English).join("\n  ");
            show(Stream::Err, &format!("jmem: {waits}\n"));
            return Ok(Status::Unusable as u8);
        }
        if verdict.status == Status::Fine || matches!(report.ending, Ending::DidNotStart) {
            // The system keeps only the low byte of a status.
            return Ok(report.exit_status as u8);
        }
        terminal::diagnose(&verdict.diagnostics, &lesson.sources);
        terminal::diagnose(lesson.unused_comment_flags(&settings).as_slice(), &lesson.sources);
        Ok(verdict.status as u8)
    }
}
