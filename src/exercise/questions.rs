//! What is asked, and in which form it is answered.

use super::choices::Chooser;
use super::reasons::Reasons;
use super::run::{Key, Run, fill};
use super::{Question, Response};
use crate::diagnostic::Diagnostic;
use crate::lesson::{Lesson, Verdict};
use crate::render::printable_lines;
use crate::render::words::Language;
use crate::report::Answer;
use crate::syntax::tree::Decimals;

/// Nobody writes out a longer answer by hand.
const MOST_LINES: usize = 60;
/// The simulator cuts an `ask`'s answer short after this many characters.
const LONGEST_ANSWER: usize = 2000;
const USUAL_DECIMALS: usize = 3;
const SIGNIFICANT_DIGITS: usize = 3;

pub fn of(run: &Run, prefers_choices: bool) -> Result<Vec<Question>, Verdict> {
    let unusable = |refusal| Verdict::unusable(vec![refusal]);
    let keys = run.keys();
    if let Some((span, _)) = run.lesson.asks().next().filter(|_| keys.is_empty()) {
        let refusal = Diagnostic::error(span, "the run never asks this")
            .hint("`jmem run` shows how the program ends before it");
        return Err(unusable(refusal));
    }
    let (reasons, chooser) = (Reasons::new(run), Chooser::new(run, prefers_choices));
    let question = |(index, key): (usize, &Key)| {
        let is_repeated = |(span, _)| keys.iter().any(|it| it.asked == Some((span, 2)));
        let visit = key.asked.filter(|&asked| is_repeated(asked)).map(|(_, visit)| visit);
        let mut question = typed(run, key, visit).map_err(unusable)?;
        question.reasons = reasons.of(index, key);
        chooser.offer(index, key, &mut question)?;
        let precision = precision(run, key).filter(|_| question.response.choices().is_empty());
        question.text =
            precision.into_iter().fold(question.text, |text, it| format!("{text} {it}"));
        Ok(question)
    };
    keys.iter().enumerate().map(question).collect()
}

pub fn usual_points(lesson: &Lesson) -> f64 {
    lesson.front.points.unwrap_or(1.0)
}

/// The question with an answer to write in.
fn typed(run: &Run, key: &Key, visit: Option<usize>) -> Result<Question, Diagnostic> {
    let (words, ask) = (run.words, run.ask(key));
    let mut answer = shown(run, key, &key.answer);
    let is_too_long = answer.lines().count() > MOST_LINES;
    let mut response = match &key.answer {
        _ if is_too_long && ask.is_none() => {
            let message = format!("the spec has no `ask`, and prints over {MOST_LINES} lines");
            return Err(run.refuse(key, message).hint("add one: `ask \"question\" EXPR;`"));
        }
        Answer::Text(text)
            if ask.is_some() && (is_too_long || text.encode_utf16().count() > LONGEST_ANSWER) =>
        {
            let refusal = run.refuse(key, "this answer is too long to write out");
            return Err(refusal.hint("ask for a part of it, or for its length"));
        }
        Answer::Area(area) => areas(run, area),
        Answer::Boolean(_) => Response::Boolean,
        Answer::Number(text) => match rounding(run, key, text) {
            Some(Rounding { value, tolerance, .. }) => Response::Rounded { value, tolerance },
            None if text.parse().is_ok_and(f64::is_finite) => Response::Exact,
            None => Response::Line,
        },
        Answer::Text(_) if answer.contains('\n') => Response::Lines,
        Answer::Text(_) if ask.is_some() && is_bracketed(&answer) => Response::Elements,
        Answer::Text(_) => Response::Line,
    };
    let mut text = ask.map_or(words.what_is_printed(), |ask| fill(&ask.question, run.settings));
    if ask.is_none() && matches!(&key.answer, Answer::Text(output) if output.is_empty()) {
        (text, response, answer) = (words.describe_memory(), Response::Open, words.as_in_figure());
    }
    let text = visit.into_iter().fold(text, |text, it| words.aside(&text, &words.nth_visit(it)));
    let points = ask.and_then(|ask| ask.points).unwrap_or(usual_points(run.lesson));
    Ok(Question { text, response, answer, reasons: Vec::new(), points })
}

/// A right or wrong answer to this key's question, as a paper has it.
pub fn shown(run: &Run, key: &Key, answer: &Answer) -> String {
    match answer {
        Answer::Number(text) => rounding(run, key, text).map_or(text.clone(), |it| it.text),
        Answer::Text(text) if text.trim().is_empty() => format!("{text:?}"),
        _ => printable_lines(run.words.answer(answer).trim_end_matches(['\n', '\r'])),
    }
}

fn is_bracketed(text: &str) -> bool {
    text.starts_with('{') && text.ends_with('}') || text.starts_with('[') && text.ends_with(']')
}

/// Every place that this JVM has, so that the choices give nothing away.
fn areas(run: &Run, answer: &str) -> Response {
    let permgen = run.settings.release.permgen_holds_objects().then_some("permgen");
    let humongous = (run.report.setup.collector == "G1").then_some("humongous");
    let usual = ["eden", "survivor", "old"].into_iter().chain(permgen).chain(humongous);
    let areas: indexmap::IndexSet<_> = usual.chain(["collected", answer]).collect();
    let choices = areas.into_iter().map(|area| run.words.area(area)).collect();
    Response::Choice { choices, are_code: false }
}

struct Rounding {
    value: f64,
    /// Half of the last place.
    tolerance: f64,
    text: String,
    /// The sentence that asks for it.
    request: fn(Language, usize) -> String,
    digits: usize,
}

/// Nothing for a whole number, or where every digit is wanted. A fraction is rounded even if it
/// happens to be short, so that the question doesn't tell.
fn rounding(run: &Run, key: &Key, number: &str) -> Option<Rounding> {
    let value = fraction(number)?;
    let is_plain = value == 0.0 || (0.01..1e12).contains(&value.abs());
    let (digits, last_place, text, request): (_, _, _, fn(_, _) -> _) =
        match run.ask(key).and_then(|ask| ask.decimals) {
            Some(Decimals::All) => return None,
            None if !is_plain => {
                let text = format!("{value:.*E}", SIGNIFICANT_DIGITS - 1);
                let last = value.abs().log10().floor() - (SIGNIFICANT_DIGITS - 1) as f64;
                (SIGNIFICANT_DIGITS, last, text, Language::to_significant_digits)
            }
            given => {
                let places =
                    if let Some(Decimals::Places(it)) = given { it.into() } else { USUAL_DECIMALS };
                // Halves are rounded up, as at school, and not to the even digit.
                let nudged = value * (1.0 + f64::EPSILON);
                (places, -(places as f64), format!("{nudged:.places$}"), Language::to_decimals)
            }
        };
    Some(Rounding { value, tolerance: 10f64.powf(last_place) / 2.0, text, request, digits })
}

fn fraction(number: &str) -> Option<f64> {
    number.parse().ok().filter(|value: &f64| value.is_finite() && number.contains(['.', 'E']))
}

/// The sentence that says how exact the answer has to be.
fn precision(run: &Run, key: &Key) -> Option<String> {
    let Answer::Number(number) = &key.answer else { return None };
    match rounding(run, key, number) {
        Some(Rounding { request, digits, .. }) => Some(request(run.words, digits)),
        None => fraction(number).map(|_| run.words.to_every_digit()),
    }
}
