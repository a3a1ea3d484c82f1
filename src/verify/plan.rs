//! Simulates a lesson for the JDK at hand, and lists what a real run should then show.

use super::jdk::LOG_FILE;
use super::pauses;
use super::rewrite::{JavaFile, Rewriter};
use super::uses::Uses;
use crate::diagnostic::Span;
use crate::lesson::{Lesson, Rejection, Status};
use crate::machine;
use crate::program::Program;
use crate::report::{Answer, Ending, Event, Report, Shortage, Stream};
use crate::settings::{Flags, Model, Release, Settings, Startup, flags};
use crate::syntax::tree::{Directive, Unit};

pub enum Preparation {
    Ready(Box<Plan>),
    NotCheckable(String),
}

pub struct Plan {
    /// The plain Java; and another way to write it, if javac may refuse the first.
    pub versions: Vec<Vec<JavaFile>>,
    /// The flags and the main class.
    pub arguments: Vec<String>,
    /// For a spec about a compile error, the line of that error.
    pub simulated: Result<Simulated, u32>,
}

/// Why a real run may differ although the simulator is right, if it may.
pub type Doubt = Option<&'static str>;

pub struct Simulated {
    pub claims: Vec<Claim>,
    pub stdout: String,
    pub stderr: String,
    /// Only if the program called `System.exit`.
    pub exit_status: Option<i32>,
    pub pauses: Vec<pauses::Kind>,
    /// For everything.
    pub doubt: Doubt,
    pub output_doubt: Doubt,
    pub pauses_doubt: Doubt,
    /// Whether the order of its threads' work is up to the scheduler.
    pub has_threads: bool,
}

pub struct Claim {
    /// The directive's number in the plain Java.
    pub number: usize,
    pub text: String,
    pub line: u32,
    pub expected: Expected,
    pub doubt: Doubt,
}

/// What the simulator made of a directive.
pub enum Expected {
    /// An `expect`, with the part of a message that an `expect throws` wants.
    Holds {
        held: bool,
        message: String,
    },
    Answer(String),
}

pub fn prepare(
    lesson: &Lesson,
    release: Release,
    options: &machine::Options,
) -> Result<Preparation, Rejection> {
    let refuse = |why: &str| Ok(Preparation::NotCheckable(why.to_owned()));
    if lesson.front.jdk.is_some() && !lesson.releases().contains(&release) {
        let listed: Vec<String> =
            lesson.releases().iter().map(|it| it.number().to_string()).collect();
        return refuse(&format!("it is about JDK {}", listed.join(", ")));
    }
    let given = match lesson.settings(release) {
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
    let run =
        |settings: &Settings| lesson.run_logged(settings, options).map_err(|it| lesson.reject(it));
    let (report, logs) = run(&settings)?;
    match (&report.ending, lesson.verdict(&settings, &report, options)) {
        (Ending::Deadlock { .. }, _) => {
            return refuse("it ends in a deadlock, where a real JVM would hang");
        }
        (_, verdict) if verdict.status == Status::Unusable => {
            return Err(lesson.reject(verdict.diagnostics));
        }
        _ => {}
    }
    let pauses_of =
        |logs: &[(String, String)]| logs.first().map_or(Vec::new(), |log| pauses::kinds(&log.1));
    let (units, uses) = (lesson.units().map_err(|it| lesson.reject(it))?, Uses::new(&program));
    let mut simulated = simulated(lesson, units, &settings, &report, &uses);
    simulated.pauses = pauses_of(&logs);
    if simulated.pauses_doubt.is_none() && report.collection_counts() != (0, 0) {
        let (_, bare_logs) = run(&Settings { startup: Startup::None, ..settings.clone() })?;
        let why = "they depend on the JVM's own objects, whose size varies with its build";
        simulated.pauses_doubt = (pauses_of(&bare_logs) != simulated.pauses).then_some(why);
    }
    let mut versions = [false, true].map(|it| rewrite(lesson, units, &given, &uses, it)).to_vec();
    versions.dedup();
    let arguments = arguments(&given, words, &program, &uses);
    Ok(Preparation::Ready(Box::new(Plan { versions, arguments, simulated: Ok(simulated) })))
}

fn compiles_as_meant(lesson: &Lesson) -> bool {
    lesson.settings(lesson.releases()[0]).is_ok_and(|settings| lesson.compile(&settings).is_ok())
}

fn obstacle(settings: &Settings) -> Doubt {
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
    let simulated = Err(lesson.sources.line(span));
    Preparation::Ready(Box::new(Plan { versions, arguments: Vec::new(), simulated }))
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
    (Settings { log: logged.log, warnings: Vec::new(), ..given.clone() }, words.collect())
}

fn arguments(
    settings: &Settings,
    words: Vec<String>,
    program: &Program,
    uses: &Uses,
) -> Vec<String> {
    let sweeps = settings.flags.sweeps();
    let reference = [
        "-Xint",
        if sweeps { "-Djmem.sweeps" } else { "-XX:+UseSerialGC" },
        "-XX:-UseTLAB",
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
    arguments.extend(words);
    arguments.extend(program.entry.iter().map(|entry| entry.class.replace('/', ".")));
    arguments
}

fn simulated(
    lesson: &Lesson,
    units: &[Unit],
    settings: &Settings,
    report: &Report,
    uses: &Uses,
) -> Simulated {
    let ran_out = |wanted: &[Shortage]| {
        report
            .errors()
            .any(|it| it.exhaustion.as_ref().is_some_and(|it| wanted.contains(&it.shortage)))
    };
    let first = |doubts: &[(bool, &'static str)]| doubts.iter().find(|it| it.0).map(|it| it.1);
    let is_cut = report.events.iter().any(|event| matches!(event, Event::Omitted(_)));
    let has_metadata = ran_out(&[Shortage::Permgen, Shortage::Metaspace, Shortage::ClassSpace])
        || uses.any("jmem/Directives", &["loadCopy"]);
    let ignores_gc = settings.flags.disable_explicit_gc == Some(true)
        && uses.any("jmem/Directives", &["fullGc"]);
    let doubt = first(&[
        (settings.startup == Startup::None, "`startup: none` leaves out the JVM's own objects"),
        (settings.flags.sweeps(), "jmem's CMS is a model"),
        (ignores_gc, "`gc full` can't be forced under -XX:+DisableExplicitGC"),
        (
            uses.any("java/lang/System", &["nanoTime", "currentTimeMillis"]),
            "the program reads the clock",
        ),
        (
            uses.any("java/lang/Runtime", &["free", "available"]),
            "the program reads the JVM's own figures",
        ),
        (
            uses.any("java/lang/Math", &["random"])
                || uses.any("java/util/UUID", &["random"])
                || uses.has_unseeded_random(),
            "the program draws random numbers",
        ),
    ]);
    let output_doubt = first(&[
        (is_cut, "it is too long to keep"),
        (ran_out(&[Shortage::Stack]), "the depth of a stack overflow varies by a few frames"),
        (ran_out(&[Shortage::Heap]), "where the heap runs out depends on the JVM's own objects"),
        (has_metadata, "class metadata is an estimate"),
        (
            uses.any("java/lang/System", &["identityHashCode"])
                || uses.any("java/lang/Object", &["hashCode"]),
            "identity hashes vary",
        ),
    ]);
    let pauses_doubt = first(&[
        (is_cut, "there are too many to keep"),
        (has_metadata, "class metadata is an estimate"),
    ]);
    Simulated {
        claims: claims(lesson, units, settings.release, report),
        stdout: report.output(Stream::Out),
        stderr: report.output(Stream::Err),
        exit_status: matches!(report.ending, Ending::Exited).then_some(report.exit_status),
        pauses: Vec::new(),
        doubt,
        output_doubt,
        pauses_doubt,
        has_threads: uses.any("", &["start"])
            || uses.any("java/util/concurrent/Executors", &["new"]),
    }
}

/// The directives that claim something and that the simulated run reached.
fn claims(lesson: &Lesson, units: &[Unit], release: Release, report: &Report) -> Vec<Claim> {
    let sources = &lesson.sources;
    let directives = units.iter().flat_map(|unit| &unit.directives).enumerate();
    let claim = |(number, (span, directive)): (usize, &(Span, std::rc::Rc<Directive>))| {
        let (text, line) = (sources.text(*span), sources.line(*span));
        let holds = |wants_throw: bool, message: &str| {
            let is_it = |it: Span| {
                if wants_throw {
                    it.file == span.file && it.start == span.start
                } else {
                    span.contains(it)
                }
            };
            let runs =
                report.expectations().filter(|it| it.wants_throw == wants_throw && is_it(it.span));
            let held = runs.map(|it| it.held).reduce(|a, b| a && b)?;
            Some(Expected::Holds { held, message: message.to_owned() })
        };
        let (expected, text) = match &**directive {
            Directive::Expect(_) => (holds(false, "")?, text),
            Directive::ExpectThrows { message, body, .. } => (
                holds(true, message.as_deref().unwrap_or(""))?,
                sources.text(Span { end: body.span.start, ..*span }),
            ),
            Directive::Ask { question, .. } => {
                let asked = report
                    .questions()
                    .find(|it| it.place.line == line && *it.question == **question)?;
                let answer = match &asked.answer {
                    Answer::Boolean(it) => it.to_string(),
                    Answer::Area(it) | Answer::Number(it) | Answer::Text(it) => it.clone(),
                };
                (Expected::Answer(answer), text)
            }
            _ => return None,
        };
        let doubt = if text.contains("(metaspace)") || text.contains("(permgen)") {
            Some("class metadata is an estimate")
        } else {
            let is_elsewhere = matches!(expected, Expected::Holds { held: false, .. })
                && !lesson.releases().contains(&release);
            is_elsewhere.then_some("jmem agrees: the spec is written for the default release")
        };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(Claim { number, text: text.trim_end_matches(';').to_owned(), line, expected, doubt })
    };
    directives.filter_map(claim).collect()
}
