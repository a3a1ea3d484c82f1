//! Simulates a lesson for the JDK at hand, and lists what a real run should then show.

use super::jdk::LOG_FILE;
use super::rewrite::{JavaFile, Rewriter};
use super::simulation::Simulated;
use crate::diagnostic::Span;
use crate::lesson::what_if::{self, WhatIf};
use crate::lesson::{Lesson, Rejection, Status};
use crate::machine;
use crate::program::{Program, Uses};
use crate::report::{Ending, Report, Shortage};
use crate::settings::{Collector, Flags, Model, Settings, Target, flags};
use crate::syntax::tree::Unit;

pub enum Preparation {
    Ready(Box<Plan>),
    NotCheckable(String),
}

#[derive(Default)]
pub struct Plan {
    /// The plain Java; and another way to write it, if javac may refuse the first.
    pub versions: Vec<Vec<JavaFile>>,
    /// The flags and the main class.
    pub arguments: Vec<String>,
    pub input: String,
    pub simulated: Option<Simulated>,
    /// For a spec about a compile error, which has no run.
    pub error_line: u32,
    pub what_ifs: Vec<WhatIf>,
    pub collector: Collector,
    /// Whether the collector sizes the heap by how long its pauses take.
    pub follows_time: bool,
    /// Whether the spec is written for the release at hand.
    pub is_own_release: bool,
    pub has_threads: bool,
    pub has_blocks: bool,
    /// Whether it fills the method area, or reads how full that is.
    pub has_metadata: bool,
}

impl Plan {
    pub fn has_directives(&self) -> bool {
        self.versions[0].iter().any(|file| file.text.contains("jmem.Directives."))
    }
}

pub fn prepare(
    lesson: &Lesson,
    target: Target,
    options: &machine::Options,
) -> Result<Preparation, Rejection> {
    let release = target.release;
    let refuse = |why: &str| Ok(Preparation::NotCheckable(why.to_owned()));
    if lesson.front.jdk.is_some() && !lesson.releases().contains(&release) {
        let listed: Vec<String> =
            lesson.releases().iter().map(|it| it.number().to_string()).collect();
        return refuse(&format!("it is about JDK {}", listed.join(", ")));
    }
    let given = match lesson.settings(target) {
        Err(_) if !lesson.releases().contains(&release) => {
            return refuse("its flags are not for this release");
        }
        given => given.map_err(|it| lesson.reject(it))?,
    };
    if let Some(why) = obstacle(&given) {
        return refuse(why);
    }
    let program = match (lesson.compile(&given), lesson.front.compiles()) {
        (Ok(program), true) => program,
        (Err(_), true) if !lesson.releases().contains(&release) && compiles_as_meant(lesson) => {
            return refuse("it uses a library that this release lacks");
        }
        (Err(errors), true) => return Err(lesson.reject(errors)),
        (_, false) => {
            let errors =
                lesson.intended_errors(&given).map_err(|it| lesson.reject(it.diagnostics))?;
            return Ok(compile_error(lesson, &given, errors[0].span));
        }
    };

    let (settings, words) = with_our_log(&given);
    let run = lesson.run_logged(&settings, options).map_err(|it| lesson.reject(it))?;
    let verdict = lesson.verdict(&settings, &run.0, options);
    if matches!(run.0.ending, Ending::Deadlock { .. }) {
        return refuse("it ends in a deadlock, where a real JVM would hang");
    } else if verdict.status == Status::Unusable {
        return Err(lesson.reject(verdict.diagnostics));
    }
    let (units, uses) = (lesson.units().map_err(|it| lesson.reject(it))?, Uses::new(&program));
    let (simulated, collector) = (Simulated::of(lesson, &run), given.flags.collector());
    let mut versions = [false, true].map(|it| rewrite(lesson, units, &given, &uses, it)).to_vec();
    versions.dedup();
    Ok(Preparation::Ready(Box::new(Plan {
        versions,
        arguments: arguments(
            &given,
            gc_threads(lesson, &settings, &run.0, options),
            words,
            &program,
            &uses,
        ),
        input: given.input.clone().unwrap_or_default(),
        what_ifs: what_if::all(&settings, &uses, &simulated.shortages),
        collector,
        follows_time: collector == Collector::G1
            || collector == Collector::Parallel
                && given.flags.use_adaptive_size_policy != Some(false),
        is_own_release: lesson.releases().contains(&release),
        has_threads: what_if::has_threads(&uses),
        has_blocks: uses.any("jmem/Directives", &["thread"]),
        has_metadata: simulated.ran_out(&[
            Shortage::Permgen,
            Shortage::Metaspace,
            Shortage::ClassSpace,
        ]) || uses.any("jmem/Directives", &["loadCopy"]),
        simulated: Some(simulated),
        error_line: 0,
    })))
}

/// One thread collects the same way each time, so the real JVM gets one, unless that changes the
/// size that G1 gives Eden.
fn gc_threads(
    lesson: &Lesson,
    settings: &Settings,
    usual: &Report,
    options: &machine::Options,
) -> u64 {
    let flags = Flags { parallel_gc_threads: Some(1), ..settings.flags.clone() };
    let differs = |alone: Report| {
        alone.decisions.start != usual.decisions.start
            || alone.decisions.parting(&usual.decisions).is_some()
    };
    let matters = settings.flags.collector() == Collector::G1
        && lesson.run(&Settings { flags, ..settings.clone() }, options).is_ok_and(differs);
    if matters { settings.flags.gc_threads() } else { 1 }
}

fn compiles_as_meant(lesson: &Lesson) -> bool {
    lesson.settings(lesson.releases()[0]).is_ok_and(|settings| lesson.compile(&settings).is_ok())
}

fn obstacle(settings: &Settings) -> Option<&'static str> {
    if settings.heap.is_some() {
        Some("no real JVM has a toy heap")
    } else if settings.model != Model::default() {
        Some("its `model` is not one that flags can give HotSpot")
    } else {
        (!settings.ends).then_some("it never ends")
    }
}

fn rewrite(
    lesson: &Lesson,
    units: &[Unit],
    settings: &Settings,
    uses: &Uses,
    passes_locals: bool,
) -> Vec<JavaFile> {
    Rewriter { sources: &lesson.sources, uses, settings, passes_locals }.files(units)
}

fn compile_error(lesson: &Lesson, settings: &Settings, span: Option<Span>) -> Preparation {
    let (Ok(units), Some(span)) = (lesson.units(), span) else {
        return Preparation::NotCheckable(
            "a spec with a syntax error can't be written as Java".to_owned(),
        );
    };
    let versions = vec![rewrite(lesson, units, settings, &Uses::new(&Program::default()), false)];
    let error_line = lesson.sources.line(span);
    Preparation::Ready(Box::new(Plan { versions, error_line, ..Plan::default() }))
}

/// The settings and flags with one detailed log in place of the spec's own, and without the flags
/// that change nothing that jmem models. So no flag of a spec makes the JVM write or run anything.
fn with_our_log(given: &Settings) -> (Settings, Vec<String>) {
    let is_modelled = |word: &&String| {
        let mut alone = Settings::new(given.release);
        match flags::apply(std::slice::from_ref(word), &mut alone) {
            Ok(()) => Flags { given: Vec::new(), ..alone.flags } != Flags::default(),
            // It is in conflict with a default, which another flag has changed.
            Err(_) => word.starts_with("-XX:"),
        }
    };
    let mut logged = Settings::new(given.release);
    let unified = vec![format!("-Xlog:gc*:file={LOG_FILE}")];
    let legacy = vec!["-XX:+PrintGCDetails".to_owned(), format!("-Xloggc:{LOG_FILE}")];
    let log = [unified, legacy].into_iter().find(|words| flags::apply(words, &mut logged).is_ok());
    let words =
        given.flags.given.iter().filter(is_modelled).cloned().chain(log.into_iter().flatten());
    let mut settings = Settings { log: logged.log, warnings: Vec::new(), ..given.clone() };
    settings.flags.execution.get_or_insert(flags::Execution::Interpreted);
    (settings, words.collect())
}

fn arguments(
    settings: &Settings,
    gc_threads: u64,
    words: Vec<String>,
    program: &Program,
    uses: &Uses,
) -> Vec<String> {
    let (collector, has_tlabs) = (settings.flags.collector(), settings.flags.has_tlabs());
    let reference = [
        "-Xint",
        collector.flag(),
        if has_tlabs { "-XX:+UseTLAB" } else { "-XX:-UseTLAB" },
        &format!("-XX:ParallelGCThreads={gc_threads}"),
        "-XX:MaxRAM=1g",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Duser.language=en",
        "-Duser.country=US",
        // Otherwise the helpers' reflection would fill the heap with method handles.
        "-Djdk.reflect.useNativeAccessorOnly=true",
    ];
    let inspection = settings.release.inspection_flags().iter().filter(|_| uses.reads_heap());
    let mut arguments: Vec<String> =
        reference.iter().chain(inspection).map(|&it| it.to_owned()).collect();
    arguments.push(format!("-Djmem.jdk={}", settings.release.number()));
    arguments.push(format!("-Djmem.collector={}", collector.name()));
    arguments.push(format!("-Djmem.tlabs={has_tlabs}"));
    arguments.extend(words);
    arguments.extend(program.entry.iter().map(|entry| entry.class.replace('/', ".")));
    arguments
}
