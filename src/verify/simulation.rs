//! What a simulated run shows, in the terms in which a real one can be held against it.

use super::pauses;
use crate::diagnostic::Span;
use crate::lesson::{Lesson, LogFile};
use crate::report::{Answer, Ending, Event, Report, Shortage, Stream};
use crate::syntax::tree::Directive;

/// The ways in which the heap runs out.
pub const HEAP: [Shortage; 2] = [Shortage::Heap, Shortage::GcOverhead];

pub struct Simulated {
    pub claims: Vec<Claim>,
    pub stdout: String,
    /// How much of the output comes before a part that was too long to keep.
    pub kept_lines: Option<usize>,
    pub stderr: String,
    /// Only if the program called `System.exit`.
    pub exit_status: Option<i32>,
    pub pauses: Vec<pauses::Kind>,
    /// How many collections come before those that were too many to keep.
    pub kept_pauses: Option<usize>,
    pub shortages: Vec<Shortage>,
    /// Whether it reached one of jmem's limits, and so says nothing of what would have followed.
    pub is_cut_off: bool,
}

pub struct Claim {
    /// The directive's number in the plain Java.
    pub number: usize,
    pub text: String,
    pub line: u32,
    pub expected: Expected,
    /// Whether the heap had run out when it was last reached.
    pub follows_exhaustion: bool,
}

/// What the simulator made of a directive.
#[derive(PartialEq, Eq)]
pub enum Expected {
    /// An `expect`, with the part of a message that an `expect throws` wants.
    Holds {
        held: bool,
        message: String,
    },
    /// One for each time that an `ask` was reached.
    Answers(Vec<String>),
    Unreached,
}

impl Simulated {
    pub fn of(lesson: &Lesson, (report, logs): &(Report, Vec<LogFile>)) -> Simulated {
        let (mut lines, mut collections) = (0, 0);
        let (mut kept_lines, mut kept_pauses) = (None, None);
        for event in &report.events {
            match event {
                Event::Output { stream: Stream::Out, text } => lines += text.matches('\n').count(),
                Event::Collection(_) => collections += 1,
                Event::Omitted(omitted) if omitted.output_bytes > 0 => kept_lines = Some(lines),
                Event::Omitted(omitted) if omitted.class_events == 0 => {
                    kept_pauses = Some(collections / 2);
                }
                _ => {}
            }
        }
        Simulated {
            claims: claims(lesson, report),
            stdout: report.output(Stream::Out),
            kept_lines,
            stderr: report.output(Stream::Err),
            exit_status: matches!(report.ending, Ending::Exited).then_some(report.exit_status),
            pauses: logs.first().map_or(Vec::new(), |(_, log)| pauses::kinds(log)),
            kept_pauses,
            shortages: report
                .errors()
                .flat_map(|it| &it.exhaustion)
                .map(|it| it.shortage)
                .collect(),
            is_cut_off: matches!(report.ending, Ending::Stopped { .. } | Ending::Refused { .. }),
        }
    }

    pub fn ran_out(&self, of: &[Shortage]) -> bool {
        self.shortages.iter().any(|shortage| of.contains(shortage))
    }
}

fn claims(lesson: &Lesson, report: &Report) -> Vec<Claim> {
    let directives = lesson.units().into_iter().flatten().flat_map(|unit| &unit.directives);
    let mut claims = rustc_hash::FxHashMap::<Span, Claim>::default();
    for (number, (span, directive)) in directives.enumerate() {
        let head = match &**directive {
            Directive::Expect(_) | Directive::Ask { .. } => *span,
            Directive::ExpectThrows { body, .. } => Span { end: body.span.start, ..*span },
            _ => continue,
        };
        let words: Vec<_> = lesson.sources.text(head).split_whitespace().collect();
        let (text, line) =
            (words.join(" ").trim_end_matches(';').into(), lesson.sources.line(*span));
        let expected = match &**directive {
            Directive::ExpectThrows { message: Some(message), .. } => {
                Expected::Holds { held: true, message: message.to_string() }
            }
            Directive::Ask { .. } => Expected::Answers(Vec::new()),
            _ => Expected::Holds { held: true, message: String::new() },
        };
        claims.insert(*span, Claim { number, text, line, expected, follows_exhaustion: false });
    }
    let (places, mut reached, mut is_exhausted) = (lesson.claims(), Vec::new(), false);
    for event in &report.events {
        let span = match event {
            Event::Expectation(expectation) => expectation.span,
            Event::Question(question) => question.span,
            Event::Thrown(thrown) => {
                is_exhausted |= thrown.exhaustion.iter().any(|it| HEAP.contains(&it.shortage));
                continue;
            }
            _ => continue,
        };
        let Some(claim) = places.around(span).and_then(|it| claims.get_mut(&it)) else { continue };
        reached.push(claim.number);
        claim.follows_exhaustion = is_exhausted;
        match (&mut claim.expected, event) {
            (Expected::Holds { held, .. }, Event::Expectation(it)) => *held &= it.held,
            (Expected::Answers(all), Event::Question(it)) => all.push(match &it.answer {
                Answer::Boolean(it) => it.to_string(),
                Answer::Area(it) | Answer::Number(it) | Answer::Text(it) => it.clone(),
            }),
            _ => {}
        }
    }
    reached.sort_unstable();
    let mut claims = Vec::from_iter(claims.into_values());
    claims.sort_by_key(|claim| claim.number);
    for claim in claims.iter_mut().filter(|it| reached.binary_search(&it.number).is_err()) {
        claim.expected = Expected::Unreached;
    }
    claims
}
