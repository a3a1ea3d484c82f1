//! What the playground's page may ask of the core. `playground/src/protocol.ts` has the same types.
//!
//! The page only shows what it is given: all simulating, wording and drawing happens here.

mod problems;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{self, Diagnostic, FileId, Theme};
use crate::exercise::{self, Exercise, formats};
use crate::lesson::{Lesson, Loader, Rejection, Request, Verdict};
use crate::machine::{self, MapDumps, Watch};
use crate::render::figure::{self, Drawer};
use crate::render::words::Language;
use crate::render::{json, printable_lines, stepper, text};
use crate::report::dump::Occasion;
use crate::report::{Event, Report, Stream};
use crate::settings::{Settings, front};
use problems::Problem;

const NARROWEST_COLUMN: u32 = 360;
/// As the page's style sheet has them.
const COLUMN_MARGINS: u32 = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Question {
    /// The file's name, which tells a spec from plain Java.
    name: String,
    code: String,
    language: String,
    /// One JVM, or two that are to be compared.
    sides: Vec<Side>,
    /// The pixels that the runs share, in a column each.
    width: u32,
    /// The bytes of the tab's memory that a run may take.
    memory: u64,
    #[serde(flatten)]
    want: Want,
}

/// What the page's controls add to the lesson, as a command line would.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Side {
    keys: serde_json::Map<String, serde_json::Value>,
    flags: String,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(tag = "want", rename_all = "camelCase")]
enum Want {
    Result,
    /// The published JSON.
    Report,
    Stepper {
        run: usize,
    },
    Worksheet,
    /// Both count from 0.
    Dump {
        run: usize,
        map: usize,
    },
}

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct Answer {
    problems: Vec<Problem>,
    /// The same problems as a terminal shows them.
    diagnostics: String,
    runs: Vec<Shown>,
    /// How many of them fit side by side.
    columns: u32,
    comparison: Option<String>,
    /// Turns a figure dark.
    dark_style: &'static str,
    has_questions: bool,
}

#[derive(Serialize)]
struct Shown {
    jvm: String,
    output: Vec<Printed>,
    figures: Vec<Picture>,
    explanation: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    is_error: bool,
    text: String,
}

#[derive(Serialize)]
struct Picture {
    caption: String,
    svg: String,
}

/// Answers a question, which is JSON. The error is a message for a person.
pub fn answer(question: &[u8]) -> Result<Vec<u8>, String> {
    let question: Question = serde_json::from_slice(question).map_err(|it| it.to_string())?;
    let words: Language = question.language.parse()?;
    let made = match question.want {
        Want::Result => {
            let answer = question.result(words).unwrap_or_else(|it| Answer::rejecting(&it));
            return serde_json::to_vec(&answer).map_err(|it| it.to_string());
        }
        Want::Report => question.report(),
        Want::Stepper { run } => question.stepper(run, words),
        Want::Worksheet => question.worksheet(words),
        Want::Dump { run, map } => question.dump(run, map + 1),
    };
    made.map_err(|rejection| rejection.render(Theme::Plain))
}

impl Question {
    fn lessons(&self) -> Result<Vec<Lesson>, Rejection> {
        let open = |side: &Side| {
            // JSON is YAML, so the page's choices are read as a spec's are.
            let yaml = serde_json::Value::from(side.keys.clone()).to_string();
            let keys = front::parse(&yaml, 0..yaml.len(), FileId::default())
                .map_err(|fault| Diagnostic::unplaced(&fault.message))?;
            let flags = side.flags.split_whitespace().map(str::to_owned).collect();
            Loader::new(Request { keys, flags }).detached(&self.name, &self.code)
        };
        self.sides.iter().map(open).collect()
    }

    /// Each of a lesson's own runs, or the first of each side.
    fn runs(lessons: &[Lesson]) -> Result<Vec<(&Lesson, Settings)>, Rejection> {
        let most = if lessons.len() > 1 { 1 } else { usize::MAX };
        let mut runs = Vec::new();
        for lesson in lessons {
            for target in lesson.targets().into_iter().take(most) {
                runs.push((lesson, lesson.settings(target).map_err(|it| lesson.reject(it))?));
            }
        }
        Ok(runs)
    }

    fn options(&self) -> machine::Options {
        machine::Options { host_memory: self.memory, ..Default::default() }
    }

    fn run(
        lesson: &Lesson,
        settings: &Settings,
        options: &machine::Options,
    ) -> Result<Report, Rejection> {
        lesson.run(settings, options).map_err(|errors| lesson.reject(errors))
    }

    fn result(&self, words: Language) -> Result<Answer, Rejection> {
        let lessons = self.lessons()?;
        let Some(first) = lessons.first() else { return Ok(Answer::default()) };
        if !first.front.compiles() {
            return Answer::intended_errors(first);
        }
        let options = machine::Options { draws: true, ..self.options() };
        let (mut reports, mut verdict) = (Vec::new(), Verdict::default());
        for (lesson, settings) in Question::runs(&lessons)? {
            let report = Question::run(lesson, &settings, &options)?;
            verdict.add(lesson.verdict(&settings, &report, &options));
            reports.push(report);
        }
        let columns = (reports.len() as u32).min(self.width / NARROWEST_COLUMN).max(1);
        let room = (self.width / columns).saturating_sub(COLUMN_MARGINS);
        Ok(Answer {
            columns,
            dark_style: figure::DARK,
            runs: reports.iter().map(|report| Shown::of(report, room, words)).collect(),
            comparison: (reports.len() > 1).then(|| text::comparison(&reports, words)),
            has_questions: first.asks().next().is_some(),
            ..Answer::rejecting(&first.reject(verdict.diagnostics))
        })
    }

    fn report(&self) -> Result<Vec<u8>, Rejection> {
        let lessons = self.lessons()?;
        let runs = Question::runs(&lessons)?.into_iter();
        let reports =
            runs.map(|(lesson, settings)| Question::run(lesson, &settings, &self.options()));
        Ok(json::reports(&reports.collect::<Result<Vec<_>, _>>()?).into())
    }

    /// Gives `work` the run with this index.
    fn with_run<T>(
        &self,
        index: usize,
        work: impl FnOnce(&Lesson, &Settings) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let lessons = self.lessons()?;
        let runs = Question::runs(&lessons)?;
        let (lesson, settings) =
            runs.get(index).ok_or(Diagnostic::unplaced("there is no such run"))?;
        work(lesson, settings)
    }

    fn stepper(&self, run: usize, words: Language) -> Result<Vec<u8>, Rejection> {
        self.with_run(run, |lesson, settings| {
            let options = machine::Options { watch: Watch::EveryOp, ..self.options() };
            let report = Question::run(lesson, settings, &options)?;
            let program = lesson.compile(settings).map_err(|errors| lesson.reject(errors))?;
            Ok(stepper::page(&report, &program, &lesson.sources, words).into())
        })
    }

    fn worksheet(&self, language: Language) -> Result<Vec<u8>, Rejection> {
        self.with_run(0, |lesson, settings| {
            let options = exercise::Options { language, ..Default::default() };
            let made = Exercise::of(lesson, settings, &options, &self.options())
                .map_err(|verdict| lesson.reject(verdict.diagnostics))?;
            Ok(formats::practice_page(&made, language).into())
        })
    }

    fn dump(&self, run: usize, number: usize) -> Result<Vec<u8>, Rejection> {
        self.with_run(run, |lesson, settings| {
            let map_dumps = MapDumps::Picked(number.to_string());
            let report =
                Question::run(lesson, settings, &machine::Options { map_dumps, ..self.options() })?;
            let taken =
                report.dumps.iter().find(|(occasion, _)| *occasion == Occasion::Map(number));
            let (_, dump) = taken.ok_or(Diagnostic::unplaced("there is no such map"))?;
            let too_large =
                Diagnostic::unplaced("this heap is too large to save from a browser's tab")
                    .hint("use a smaller heap, such as -Xmx64m, or `jmem run --format hprof`");
            let dump =
                dump.as_ref().ok().filter(|it| it.file_size() <= self.memory).ok_or(too_large)?;
            let mut file = Vec::with_capacity(dump.file_size() as usize);
            dump.write_to(&mut file).expect("a vector takes any bytes");
            Ok(file)
        })
    }
}

impl Answer {
    /// For a lesson that is about a compile error, the error is the result.
    fn intended_errors(lesson: &Lesson) -> Result<Answer, Rejection> {
        let settings = lesson.settings(lesson.releases()[0]).map_err(|it| lesson.reject(it))?;
        let errors =
            lesson.intended_errors(&settings).map_err(|it| lesson.reject(it.diagnostics))?;
        let Answer { problems, diagnostics, .. } = Answer::rejecting(&lesson.reject(errors));
        let shown = Shown {
            jvm: settings.release.to_string(),
            output: vec![Printed { is_error: false, text: diagnostics.clone() }],
            figures: Vec::new(),
            explanation: diagnostics,
        };
        Ok(Answer { problems, runs: vec![shown], columns: 1, ..Answer::default() })
    }

    fn rejecting(rejection: &Rejection) -> Answer {
        Answer {
            problems: problems::of(rejection),
            diagnostics: diagnostic::render(
                &rejection.diagnostics,
                &rejection.sources,
                Theme::Plain,
            ),
            ..Answer::default()
        }
    }
}

impl Shown {
    fn of(report: &Report, room: u32, words: Language) -> Shown {
        let printed = |event: &Event| match event {
            Event::Output { stream, text } => {
                Some(Printed { is_error: *stream == Stream::Err, text: printable_lines(text) })
            }
            _ => None,
        };
        let mut drawer = Drawer::new(words).within(room).rehearsed(report.maps());
        let figures = report
            .maps()
            .map(|map| Picture { caption: words.moment(&map.moment), svg: drawer.draw(map).svg() });
        Shown {
            jvm: words.jvm(&report.setup),
            output: report.events.iter().filter_map(printed).collect(),
            figures: figures.collect(),
            explanation: text::report(
                report,
                &text::Options { language: words, line_numbers: true },
            ),
        }
    }
}
