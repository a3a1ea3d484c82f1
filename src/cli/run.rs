//! `jmem run`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::options::{Budget, Input};
use super::picture_options::PictureOptions;
use super::{Outcome, dumps, logs, pictures, terminal};
use crate::diagnostic::{self, Theme};
use crate::files::Outputs;
use crate::harness::watch::Watcher;
use crate::lesson::{Folders, Lesson, Loader, Rejection, Request, Status, Verdict};
use crate::machine::{MapDumps, Watch};
use crate::render::figure::Figure;
use crate::render::words::Language;
use crate::render::{json, text};
use crate::report::Report;
use crate::settings::front::{SHOW_WORDS, parse_show};
use crate::settings::{At, Complaint, Show, Target};

#[derive(Args)]
#[command(
    after_help = "JVM flags, such as -Xmx20m, may stand anywhere. They follow the spec's own."
)]
pub struct Run {
    /// A .jmem spec, or the .java files of one program with the main one first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
    /// Capture a map before these lines run: 12, 12#3 for its third time, or "fact returns"
    #[arg(long, value_name = "LINE", value_delimiter = ',', value_parser = str::parse::<At>)]
    at: Vec<At>,
    #[command(flatten)]
    picture: PictureOptions,
    /// What maps include, in place of the spec's `show`
    #[arg(long, value_name = "WORD", value_parser = parse_show, long_help = show_help())]
    show: Vec<Show>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Draw or dump only this map, given by its label or its number from 1
    #[arg(long, value_name = "MAP")]
    map: Option<String>,
    /// Write to this file in place of standard output; for several figures, pages or dumps, to this folder
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The language of maps and explanations: en, zh-CN or zh-TW
    #[arg(long, value_name = "LANG", default_value = "en", value_parser = str::parse::<Language>)]
    lang: Language,
    /// Pick another thread interleaving
    #[arg(long)]
    seed: Option<u64>,
    /// Keep running, and run again when a source changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// One page that steps through the run
    Html,
    /// A figure for each map
    Svg,
    /// The same as a TikZ picture, for LaTeX
    Tikz,
    /// A heap dump for each map, which VisualVM and Eclipse MAT read
    Hprof,
}

fn show_help() -> String {
    format!("What maps include, in place of the spec's `show`: {}", SHOW_WORDS.join(", "))
}

impl Run {
    pub fn run(&self, flags: Vec<String>) -> Outcome {
        if self.map.is_some() && matches!(self.format, Format::Text | Format::Json | Format::Html) {
            let complaint = Complaint::new("`--map` picks a figure or a dump");
            return Err(complaint.hint("add `--format svg` or `--format hprof`").into());
        }
        let mut request = self.input.request(flags);
        request.keys.seed = self.seed;
        request.keys.picture = self.picture.picture();
        request.keys.show = self.show.iter().cloned().reduce(Show::and);
        if !self.at.is_empty() {
            request.keys.at = Some(self.at.iter().map(|at| at.clone().into()).collect());
        }
        if self.watch {
            return self.keep_showing(&request);
        }
        self.show(&Loader::new(request.clone()).open(&self.files)?, &request.flags)
    }

    fn keep_showing(&self, request: &Request) -> Outcome {
        let mut watcher = Watcher::new()?;
        self.files.iter().try_for_each(|file| watcher.watch_beside(&Folders::absolute(file)))?;
        loop {
            let lesson = Loader::new(request.clone()).open(&self.files);
            let inputs = lesson.as_ref().map(|lesson| lesson.inputs.clone()).unwrap_or_default();
            inputs.iter().try_for_each(|input| watcher.watch_beside(input))?;
            if let Err(rejection) = lesson.and_then(|lesson| self.show(&lesson, &request.flags)) {
                terminal::reject(&rejection);
            }
            let mut changes = std::iter::from_fn(|| watcher.wait());
            if terminal::announce_watching().is_none() || !changes.any(|it| it.affect(&inputs)) {
                return Ok(Status::Fine);
            }
        }
    }

    fn show(&self, lesson: &Lesson, flags: &[String]) -> Outcome {
        let outputs = &mut Outputs::default();
        let settings = lesson.settings(lesson.releases()[0]).map_err(|it| lesson.reject(it))?;
        if !lesson.front.compiles() {
            let errors = match lesson.intended_errors(&settings) {
                Ok(errors) => errors,
                Err(verdict) => {
                    terminal::diagnose(&verdict.diagnostics, &lesson.sources);
                    return Ok(verdict.status);
                }
            };
            if self.format != Format::Text {
                return Err(lesson.reject(errors));
            }
            return self
                .deliver(&diagnostic::render(&errors, &lesson.sources, Theme::Plain), outputs);
        }
        let mut targets = lesson.targets();
        if self.format == Format::Html && self.folder().is_none() {
            // One page has room for one run: the first, in all that the command line leaves open.
            targets.retain(|it| {
                (it.release == settings.release || !self.input.jdk.is_empty())
                    && (it.jvm == settings.jvm || !self.input.jvms.jvm.is_empty())
            });
        }
        let mut verdict = Verdict::default();
        let runs =
            targets.into_iter().map(|it| self.report(lesson, it, flags, &mut verdict, outputs));
        let reports = runs.collect::<Result<Vec<_>, _>>()?;
        let published = self.publish(lesson, &reports, outputs);
        terminal::diagnose(lesson.unused_comment_flags(&settings).as_slice(), &lesson.sources);
        let unreached = reports.iter().flat_map(|report| lesson.unreached_lines(report));
        terminal::diagnose(&Vec::from_iter(unreached), &lesson.sources);
        terminal::diagnose(&verdict.diagnostics, &lesson.sources);
        published.and(Ok(verdict.status))
    }

    fn report(
        &self,
        lesson: &Lesson,
        target: Target,
        flags: &[String],
        verdict: &mut Verdict,
        outputs: &mut Outputs,
    ) -> Result<Report, Rejection> {
        let settings = lesson.settings(target).map_err(|it| lesson.reject(it))?;
        let mut options = self.budget.options();
        match self.format {
            Format::Html => options.watch = Watch::EveryOp,
            Format::Hprof => {
                options.map_dumps = self.map.clone().map_or(MapDumps::All, MapDumps::Picked)
            }
            Format::Svg | Format::Tikz => options.draws = true,
            _ => {}
        }
        options.error_dump = dumps::on_error(&settings, flags);
        let ran = lesson.run_logged(&settings, &options);
        let (report, logs) = ran.map_err(|it| lesson.reject(it))?;
        logs::write(&logs, flags, target.release, lesson, outputs)?;
        dumps::write_on_error(&report, options.error_dump.as_ref(), lesson)?;
        verdict.add(lesson.verdict(&settings, &report, &options));
        Ok(report)
    }

    fn publish(&self, lesson: &Lesson, reports: &[Report], outputs: &mut Outputs) -> Outcome {
        let figures = |ending, write| {
            pictures::figures(reports, self.map.as_deref(), self.lang, ending, write)
        };
        let files = match self.format {
            Format::Text => return self.deliver(&self.text(reports), outputs),
            Format::Json => return self.deliver(&json::reports(reports), outputs),
            Format::Hprof => return self.publish_dumps(reports, outputs),
            Format::Svg => figures("svg", Figure::svg)?,
            Format::Tikz => figures("tex", Figure::tikz)?,
            Format::Html => pictures::steppers(lesson, reports, self.lang)?,
        };
        match (self.folder(), &files[..]) {
            (Some(folder), _) => pictures::write_all(&files, &self.files[0], folder)?,
            (None, [(_, only)]) => return self.deliver(only, outputs),
            (None, _) => return Err(pictures::too_many(files.len(), reports.len()).into()),
        }
        Ok(Status::Fine)
    }

    fn publish_dumps(&self, reports: &[Report], outputs: &mut Outputs) -> Outcome {
        let files = dumps::of_maps(reports, self.map.as_deref())?;
        match (self.folder(), &files[..]) {
            (Some(folder), _) => dumps::write_all(&files, &self.files[0], folder)?,
            (None, [(_, only)]) => dumps::deliver(only, self.output.as_deref(), outputs)?,
            (None, _) => return Err(pictures::too_many(files.len(), reports.len()).into()),
        }
        Ok(Status::Fine)
    }

    /// The output, if it is a folder or is named like one.
    fn folder(&self) -> Option<&Path> {
        self.output.as_deref().filter(|it| it.is_dir() || !it.exists() && it.extension().is_none())
    }

    fn text(&self, reports: &[Report]) -> String {
        let options = text::Options { language: self.lang, line_numbers: true };
        let mut parts: Vec<_> = reports.iter().map(|it| text::report(it, &options)).collect();
        if reports.len() > 1 {
            parts.push(text::comparison(reports, self.lang));
        }
        parts.join("\n")
    }

    fn deliver(&self, text: &str, outputs: &mut Outputs) -> Outcome {
        match &self.output {
            Some(path) => outputs.named(path)?.write(text)?,
            None => terminal::write(text.as_bytes()),
        }
        Ok(Status::Fine)
    }
}
