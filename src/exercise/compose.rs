//! From one run to its questions, answers and figures.

use rustc_hash::FxHashMap;

use super::listing::{self, Marks};
use super::{Exercise, Illustration, Options, Question, Response};
use crate::diagnostic::Diagnostic;
use crate::lesson::{Lesson, Verdict};
use crate::machine;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{self, Answer, Event, Moment, Place, Report, Setup, Stream};
use crate::settings::{Complaint, Settings};

const MOST_FIGURES: usize = 12;
/// Nobody writes out a longer output by hand.
const MOST_OUTPUT_LINES: usize = 60;
/// Of the events that explain an answer, the last few are enough.
const MOST_EVENTS: usize = 6;

/// Calls whose values depend on the collections so far, and that give no reason of their own.
const SWAYED_BY_COLLECTIONS: [&str; 8] =
    ["collections(", "used(", "capacity(", "loaded(", "interned(", ".get()", ".poll()", "Memory()"];

impl Exercise {
    /// Runs a lesson. Only one that passes gives an exercise.
    pub fn of(
        lesson: &Lesson,
        settings: &Settings,
        options: &Options,
        machine: &machine::Options,
    ) -> Result<Exercise, Verdict> {
        match lesson.result(settings, machine)? {
            Ok(report) => from_report(lesson, settings, &report, options)
                .map_err(|error| Verdict::unusable(vec![error])),
            Err(errors) => Ok(from_errors(lesson, settings, &errors, options.language)),
        }
    }
}

fn from_report(
    lesson: &Lesson,
    settings: &Settings,
    report: &Report,
    options: &Options,
) -> Result<Exercise, Diagnostic> {
    let words = options.language;
    let mut marks = Marks::new(words);
    let mut questions = asked(lesson, settings, report, &mut marks)?;
    if questions.is_empty() {
        questions.push(about_output(report, words)?);
    }
    // Only a figure that the worksheet has is pointed out in its listing.
    let mut unused = Marks::new(words);
    let mut illustrations =
        illustrations(report, if options.blank_figures { &mut marks } else { &mut unused });
    illustrations
        .iter_mut()
        .for_each(|it| it.task = it.task.take().filter(|_| options.blank_figures));
    marks.mentions = Some(questions.iter().map(|question| format!("{} ", question.text)).collect());
    Ok(Exercise {
        title: settings.title.as_ref().map(|title| fill(title, settings)),
        setting: setting(settings, report, words),
        listings: listing::of(lesson, settings, &marks),
        questions,
        illustrations,
    })
}

/// The exercise of a spec with `compiles: false`.
fn from_errors(
    lesson: &Lesson,
    settings: &Settings,
    errors: &[Diagnostic],
    words: Language,
) -> Exercise {
    let messages: Vec<_> = errors.iter().map(|error| printable(&error.message)).collect();
    let hints = errors.iter().filter_map(|error| Some(printable(error.hint.as_ref()?).into()));
    let (answer, reasons) = (messages.join("; "), hints.collect());
    Exercise {
        title: settings.title.as_ref().map(|title| fill(title, settings)),
        setting: Vec::new(),
        listings: listing::of(lesson, settings, &Marks::new(words)),
        questions: vec![Question {
            text: words.why_no_compile(),
            response: Response::Open,
            answer,
            reasons,
        }],
        illustrations: Vec::new(),
    }
}

/// All that a reader has to know of the JVM to work the answers out.
pub fn setting(settings: &Settings, report: &Report, words: Language) -> Vec<String> {
    let flags = report.setup.flags.iter().map(|flag| format!("`{}`", printable(flag))).collect();
    let mut setting = vec![words.jvm(&Setup { flags, ..report.setup.clone() })];
    setting.extend(report.setup.caveats.iter().map(|&caveat| words.caveat(caveat)));
    setting.extend(settings.heap.map(|it| words.toy_heap_sizes(it.eden, it.survivor, it.old)));
    setting.extend(settings.model.native_memory.map(|bytes| words.process_limit(bytes)));
    setting
}

/// The run's maps. Each that belongs to a line is marked there.
pub fn illustrations(report: &Report, marks: &mut Marks) -> Vec<Illustration> {
    let words = marks.language;
    let illustrate = |(number, map): (usize, &report::Map)| {
        let name = words.figure_number(number);
        let caption = words.about(&name, &printable(&words.moment(&map.moment)));
        let task = match (&map.moment, &map.place) {
            (Moment::Snapshot { .. } | Moment::BeforeLine { .. }, Some(place)) => {
                marks.add(place, name.clone());
                Some(words.about(&name, &words.fill_in()))
            }
            (Moment::Throw { .. } | Moment::Stopped, _) => None,
            _ => Some(words.aside(&caption, &words.fill_in())),
        };
        Illustration { caption, task, map: map.clone() }
    };
    (1..).zip(report.maps().take(MOST_FIGURES)).map(illustrate).collect()
}

fn asked(
    lesson: &Lesson,
    settings: &Settings,
    report: &Report,
    marks: &mut Marks,
) -> Result<Vec<Question>, Diagnostic> {
    let words = marks.language;
    let key = |asked: &'_ report::Question| (asked.place.line, asked.question.clone());
    let mut totals: FxHashMap<_, usize> = FxHashMap::default();
    report.questions().for_each(|asked| *totals.entry(key(asked)).or_default() += 1);
    let (mut questions, mut visits) = (Vec::new(), FxHashMap::default());
    for (index, event) in report.events.iter().enumerate() {
        let Event::Question(asked) = event else { continue };
        let visit = *visits.entry(key(asked)).and_modify(|visit| *visit += 1).or_insert(1);
        let mut text = fill(&asked.question, settings);
        if totals[&key(asked)] > 1 {
            text = words.aside(&text, &words.nth_visit(visit));
        }
        let mut reasons: Vec<_> = asked.reasons.iter().flat_map(|it| words.reason(it)).collect();
        let answer = printable(&words.answer(&asked.answer)).into_owned();
        if let Some(expression) = expression(lesson, &asked.place) {
            if SWAYED_BY_COLLECTIONS.iter().any(|query| expression.contains(query)) {
                reasons.splice(..0, history(&report.events[..index], words));
            }
            reasons.insert(0, words.evaluates_to(&expression, &answer));
        }
        let reasons = reasons.iter().map(|reason| printable(reason).into()).collect();
        questions.push(Question {
            text,
            response: response(&asked.answer, settings, words),
            answer,
            reasons,
        });
        marks.add(&asked.place, words.question_number(questions.len()));
    }
    match lesson.asks().next() {
        Some((span, _)) if questions.is_empty() => {
            Err(Diagnostic::error(span, "the run never asks this")
                .hint("`jmem run` shows how the program ends before it"))
        }
        _ => Ok(questions),
    }
}

fn response(answer: &Answer, settings: &Settings, words: Language) -> Response {
    match answer {
        Answer::Area(answer) => {
            let permgen = settings.release.permgen_holds_objects().then_some("permgen");
            let usual = ["eden", "survivor", "old"].into_iter().chain(permgen);
            let areas: indexmap::IndexSet<_> = usual.chain(["collected", answer]).collect();
            Response::Choice(areas.into_iter().map(|area| words.area(area)).collect())
        }
        Answer::Boolean(_) => Response::Boolean,
        Answer::Number(text) if text.parse().is_ok_and(f64::is_finite) => Response::Number,
        Answer::Number(_) | Answer::Text(_) => Response::Line,
    }
}

/// What the `ask` on this line evaluates.
fn expression(lesson: &Lesson, place: &Place) -> Option<String> {
    let mut here = lesson.asks().filter(|&(ask, _)| lesson.sources.line(ask) == place.line);
    let (_, answer) = here.next().filter(|_| here.next().is_none())?;
    Some(crate::syntax::on_one_line(&lesson.sources, answer))
}

/// The last collections and errors among these events, each with its cause.
fn history(events: &[Event], words: Language) -> Vec<String> {
    let told = events.iter().rev().filter_map(|event| match event {
        Event::Collection(collection) => Some(words.collection(collection)),
        Event::Thrown(thrown) => Some(words.thrown(thrown)),
        _ => None,
    });
    let mut told: Vec<String> = told.take(MOST_EVENTS).map(|it| printable(&it).into()).collect();
    told.reverse();
    told
}

/// The question of a spec that asks none.
fn about_output(report: &Report, words: Language) -> Result<Question, Diagnostic> {
    let output = report.output(Stream::Out);
    let lines: Vec<_> = output.trim_end().lines().map(printable).collect();
    if lines.len() > MOST_OUTPUT_LINES {
        let message = format!("the spec has no `ask`, and prints over {MOST_OUTPUT_LINES} lines");
        return Err(Complaint::new(message).hint("add one: `ask \"question\" EXPR;`").at(None));
    }
    let mut reasons = history(&report.events, words);
    for held in report.expectations().filter(|it| !it.wants_throw).take(MOST_EVENTS) {
        reasons.push(words.evaluates_to(&printable(&held.text), "true"));
    }
    let (text, response, answer) = match lines.len() {
        0 => (words.describe_memory(), Response::Open, words.as_in_figure()),
        1 => (words.what_is_printed(), Response::Line, lines.concat()),
        _ => (words.what_is_printed(), Response::Lines, lines.join("\n")),
    };
    Ok(Question { text, response, answer, reasons })
}

/// Puts each parameter's value in place of its `${name}`.
fn fill(text: &str, settings: &Settings) -> String {
    let put = |opened: &str| {
        let (name, after) = opened.split_once('}')?;
        let (_, value) = settings.params.iter().find(|(known, _)| known == name)?;
        Some(format!("{value}{after}"))
    };
    let mut parts = text.split("${");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    filled.extend(parts.map(|opened| put(opened).unwrap_or_else(|| format!("${{{opened}"))));
    printable(&filled).into()
}
