//! What one spec becomes in a chapter.

use super::blocks::Style;
use crate::diagnostic::{self, Theme};
use crate::exercise;
use crate::exercise::formats::{figures, html};
use crate::exercise::listing::{self, Marks};
use crate::lesson::{Failure, Lesson};
use crate::machine;
use crate::render::markup::html_sentence;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Event, Report};
use crate::settings::Settings;

const MOST_OUTPUT_LINES: usize = 40;

/// Whatever is shown, the spec is run on each of its releases and has to pass.
pub fn block(
    lesson: &Lesson,
    style: Style,
    words: Language,
    machine: &machine::Options,
) -> Result<String, Failure> {
    let asks = lesson.asks().next().is_some();
    if style == Style::Exercise || style == Style::Usual && asks {
        return exercise(lesson, words, machine);
    }
    let (mut listing, mut results) = (None, String::new());
    for &release in lesson.releases() {
        let settings = lesson.settings(release).map_err(|it| lesson.reject(it))?;
        let mut marks = Marks { keep_comments: true, ..Marks::new(words) };
        let result =
            lesson.result(&settings, machine).map_err(|verdict| Failure::of(lesson, verdict))?;
        results += &match result {
            _ if style == Style::Listing => String::new(),
            Ok(report) => outcome(&settings, &report, &mut marks),
            Err(errors) => html::code_block(
                &diagnostic::render(&errors, &lesson.sources, Theme::Plain),
                "text",
            ),
        };
        listing.get_or_insert_with(|| html::listings(&listing::of(lesson, &settings, &marks)));
    }
    Ok(listing.unwrap_or_default() + &results)
}

fn outcome(settings: &Settings, report: &Report, marks: &mut Marks) -> String {
    let words = marks.language;
    let mut shown = html::setting(&exercise::setting(settings, report, words));
    let printed = report.events.iter().filter_map(|event| match event {
        Event::Output { text, .. } => Some(&**text),
        _ => None,
    });
    let printed: String = printed.collect();
    let mut lines: Vec<_> = printed.lines().take(MOST_OUTPUT_LINES).map(printable).collect();
    let left_out = printed.lines().count() - lines.len();
    lines.extend((left_out > 0).then(|| words.more(left_out as u64).into()));
    if !lines.is_empty() {
        shown += &html::code_block(&lines.join("\n"), "text");
    }
    shown + &html::figures(&figures(&exercise::illustrations(report, marks), words))
}

/// The exercise is set on the first release.
fn exercise(
    lesson: &Lesson,
    words: Language,
    machine: &machine::Options,
) -> Result<String, Failure> {
    let options = exercise::Options { language: words, blank_figures: false };
    let mut made = Vec::new();
    for &release in lesson.releases() {
        let settings = lesson.settings(release).map_err(|it| lesson.reject(it))?;
        let attempt = exercise::Exercise::of(lesson, &settings, &options, machine);
        made.push(attempt.map_err(|verdict| Failure::of(lesson, verdict))?);
    }
    let exercise = &made[0];
    let title =
        exercise.title.as_ref().map(|it| format!("<p><strong>{}</strong></p>", html_sentence(it)));
    let key =
        html::solutions(exercise, words) + &html::figures(&figures(&exercise.illustrations, words));
    Ok(format!(
        "{}{}{}<details><summary>{}</summary>{key}</details>",
        title.unwrap_or_default(),
        html::task(exercise),
        html::form(exercise, words),
        words.show_answers()
    ))
}
