//! From one run to its exercise.

use super::listing::{self, Marks};
use super::run::{Run, fill};
use super::{Exercise, Illustration, Options, Question, Response, Setting, fairness, questions};
use crate::diagnostic::Diagnostic;
use crate::lesson::{Lesson, Verdict};
use crate::machine;
use crate::program::{Program, Uses};
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Map, Moment, Report};
use crate::settings::{Settings, Startup};

const MOST_FIGURES: usize = 12;

impl Exercise {
    /// Runs a lesson. Only one that passes, and whose answers are fair, gives an exercise.
    pub fn of(
        lesson: &Lesson,
        settings: &Settings,
        options: &Options,
        machine: &machine::Options,
    ) -> Result<Exercise, Verdict> {
        let words = options.language;
        let report =
            match lesson.result(settings, &machine::Options { draws: true, ..machine.clone() })? {
                Ok(report) => report,
                Err(errors) => return Ok(from_errors(lesson, settings, &errors, words)),
            };
        let program = lesson.compile(settings).map_err(Verdict::unusable)?;
        let uses = &Uses::new(&program);
        let run =
            Run { lesson, settings, machine, program: &program, uses, report: &report, words };
        fairness::check(&run)?;
        let questions = questions::of(&run, options.choices)?;

        let mut marks =
            Marks::mentioning(words, questions.iter().map(|it| format!("{} ", it.text)).collect());
        (1..).zip(report.questions()).for_each(|(number, it)| marks.question(&it.place, number));
        let mut key_marks = marks.clone();
        let illustrations = illustrations(&report, options.blank_figures, &mut key_marks);
        let marks = if options.blank_figures { &key_marks } else { &marks };
        let listings = listing::of(lesson, settings, uses, marks);

        let real = Settings { startup: Startup::Real, ..settings.clone() };
        let rests_on_startup = settings.startup == Startup::None
            && settings.heap.is_none()
            && run.first_changed(&real, machine).is_some();
        Ok(Exercise {
            title: settings.title.as_ref().map(|title| fill(title, settings)),
            setting: Setting::of(
                settings,
                (&program, uses),
                &report,
                &listings,
                rests_on_startup,
                words,
            ),
            key_listings: listing::of(lesson, settings, uses, &key_marks),
            listings,
            questions,
            illustrations,
        })
    }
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
    let marks = Marks::mentioning(words, String::new());
    let listings = listing::of(lesson, settings, &Uses::new(&Program::default()), &marks);
    Exercise {
        title: settings.title.as_ref().map(|title| fill(title, settings)),
        setting: Setting::of_compiler(settings, &listings),
        key_listings: listings.clone(),
        listings,
        questions: vec![Question {
            text: words.why_no_compile(),
            response: Response::Open,
            answer: messages.join("; "),
            reasons: hints.collect(),
            points: questions::usual_points(lesson),
        }],
        illustrations: Vec::new(),
    }
}

/// The run's maps. Each that the spec asks for is marked at its line, and may have a blank.
pub fn illustrations(report: &Report, blanks: bool, marks: &mut Marks) -> Vec<Illustration> {
    let (words, mut numbers) = (marks.language, 1..);
    let illustrate = |map: &Map| {
        let is_asked_for = matches!(
            map.moment,
            Moment::Snapshot { .. }
                | Moment::BeforeLine { .. }
                | Moment::BeforeLineAgain { .. }
                | Moment::Returns { .. }
        );
        let number = if is_asked_for || !blanks { numbers.next() } else { None };
        if let Some((place, number)) = map.place.as_ref().zip(number).filter(|_| is_asked_for) {
            marks.figure(place, number);
        }
        // The spec's line numbers aren't the listing's.
        let caption = match &map.moment {
            Moment::Snapshot { label } => printable(label).into(),
            Moment::BeforeLine { .. } => String::new(),
            Moment::BeforeLineAgain { time, .. } => words.nth_visit(*time as usize),
            moment => printable(&words.moment(moment)).into(),
        };
        Illustration { number, caption, has_blank: blanks && is_asked_for, map: map.clone() }
    };
    report.maps().take(MOST_FIGURES).map(illustrate).collect()
}
