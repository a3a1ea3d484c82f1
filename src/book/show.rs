//! What one spec becomes in a chapter.

use super::blocks::Style;
use crate::diagnostic::{self, Theme};
use crate::exercise::formats::Plates;
use crate::exercise::listing::{self, Listing, Marks};
use crate::exercise::{self, Exercise, Setting};
use crate::lesson::{Failure, Lesson};
use crate::machine;
use crate::program::Uses;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Event, Report};
use crate::settings::Startup;

const MOST_OUTPUT_LINES: usize = 40;

pub enum Part {
    Title(String),
    Setting(Setting),
    Listings(Vec<Listing>),
    /// To the playground.
    Link(String),
    Output(String),
    Figures(Plates),
    /// With their answers out of the way.
    Questions(Box<Exercise>),
}

/// Whatever is shown, the spec is run on each of its releases and has to pass.
pub fn block(
    lesson: &Lesson,
    style: Style,
    link: Option<String>,
    words: Language,
    machine: &machine::Options,
) -> Result<Vec<Part>, Failure> {
    let asks = lesson.asks().next().is_some();
    let is_exercise = style == Style::Exercise || style == Style::Usual && asks;
    let (mut parts, mut link) = (Vec::new(), link.map(Part::Link));
    let fail = |verdict| Failure::of(lesson, verdict);
    for target in lesson.targets() {
        let settings = lesson.settings(target).map_err(|it| lesson.reject(it))?;
        let is_first = parts.is_empty();
        if is_exercise && is_first {
            let options = exercise::Options { language: words, ..Default::default() };
            let made = Exercise::of(lesson, &settings, &options, machine).map_err(fail)?;
            parts.extend(made.title.clone().map(Part::Title));
            parts.extend([
                Part::Setting(made.setting.clone()),
                Part::Listings(made.key_listings.clone()),
            ]);
            parts.extend(link.take().into_iter().chain([Part::Questions(Box::new(made))]));
            continue;
        }
        let result = lesson
            .result(&settings, &machine::Options { draws: true, ..machine.clone() })
            .map_err(fail)?;
        let program = lesson.compile(&settings).unwrap_or_default();
        let (uses, mut marks) = (Uses::new(&program), Marks::with_comments(words));
        let has_outcome = !is_exercise && style != Style::Listing;
        let drawn = result.as_ref().ok().filter(|_| has_outcome);
        let drawn = drawn.map(|report| exercise::illustrations(report, false, &mut marks));
        let listings = listing::of(lesson, &settings, &uses, &marks);
        if is_first {
            parts.extend([Part::Listings(listings.clone())].into_iter().chain(link.take()));
        }
        match result {
            _ if !has_outcome => {}
            Ok(report) => {
                // A real JVM's own objects would be in the figures.
                let is_bare = settings.startup == Startup::None;
                let setting =
                    Setting::of(&settings, (&program, &uses), &report, &listings, is_bare, words);
                parts.extend([Part::Setting(setting)].into_iter().chain(output(&report, words)));
                parts.push(Part::Figures(Plates::filled(&drawn.unwrap_or_default(), 0, words)));
            }
            Err(errors) => {
                parts.push(Part::Output(diagnostic::render(
                    &errors,
                    &lesson.sources,
                    Theme::Plain,
                )));
            }
        }
    }
    Ok(parts)
}

fn output(report: &Report, words: Language) -> Option<Part> {
    let printed = report.events.iter().filter_map(|event| match event {
        Event::Output { text, .. } => Some(&**text),
        _ => None,
    });
    let printed: String = printed.collect();
    let mut lines: Vec<_> = printed.lines().take(MOST_OUTPUT_LINES).map(printable).collect();
    let left_out = printed.lines().count() - lines.len();
    lines.extend((left_out > 0).then(|| words.more(left_out as u64).into()));
    (!lines.is_empty()).then(|| Part::Output(lines.join("\n")))
}
