//! Groups a report's events for reading: like ones together, and long series cut short.

use crate::report::collection::Placed;
use crate::report::map::Label;
use crate::report::{
    ClassEvent, ClassStep, Collection, Event, Expectation, Map, Omitted, Question, Report, Stream,
    Thrown,
};

/// Of a longer series of collections between two maps, only the first and the last are told.
const MOST_COLLECTIONS: usize = 8;
const FIRST_COLLECTIONS: usize = 3;
const LAST_COLLECTIONS: usize = 3;

pub enum Paragraph<'a> {
    Output(Stream, String),
    Classes(Vec<&'a ClassEvent>),
    Collection(&'a Collection),
    Placed(&'a Placed),
    Interned(&'a Label),
    Map(&'a Map),
    Thrown(&'a Thrown),
    Expectations(Vec<&'a Expectation>),
    Question(&'a Question),
    Omitted(Omitted),
}

pub fn of(report: &Report) -> Vec<Paragraph<'_>> {
    let mut grouper = Grouper { report, paragraphs: Vec::new(), skipped: None };
    let is_landmark = |event: &Event| matches!(event, Event::Map(_) | Event::Expectation(_));
    for stretch in report.events.split_inclusive(is_landmark) {
        grouper.stretch(stretch);
    }
    grouper.paragraphs
}

struct Grouper<'a> {
    report: &'a Report,
    paragraphs: Vec<Paragraph<'a>>,
    /// Which paragraph counts the collections that this stretch leaves out.
    skipped: Option<usize>,
}

impl<'a> Grouper<'a> {
    fn stretch(&mut self, events: &'a [Event]) {
        let total = events.iter().filter(|event| matches!(event, Event::Collection(_))).count();
        let untold = if total > MOST_COLLECTIONS {
            FIRST_COLLECTIONS..total - LAST_COLLECTIONS
        } else {
            0..0
        };
        let mut numbers = 0..;
        self.skipped = None;
        for event in events {
            match event {
                Event::Collection(collection)
                    if numbers.next().is_some_and(|it| untold.contains(&it)) =>
                {
                    self.skip(collection.is_minor().into(), collection.is_full().into());
                }
                Event::Omitted(Omitted {
                    output_bytes: 0,
                    class_events: 0,
                    minor_collections,
                    full_collections,
                }) => {
                    self.skip(*minor_collections, *full_collections);
                }
                _ => self.add(event),
            }
        }
    }

    fn skip(&mut self, minor: u64, full: u64) {
        let index = *self.skipped.get_or_insert_with(|| {
            self.paragraphs.push(Paragraph::Omitted(Omitted::default()));
            self.paragraphs.len() - 1
        });
        if let Paragraph::Omitted(omitted) = &mut self.paragraphs[index] {
            omitted.minor_collections += minor;
            omitted.full_collections += full;
        }
    }

    fn add(&mut self, event: &'a Event) {
        let tells_classes = self.report.setup.class_events;
        let paragraph = match (event, self.paragraphs.last_mut()) {
            (Event::Step { .. }, _) => return,
            (Event::Class(event), _) if !tells_classes || !is_news(event) => return,
            (Event::Omitted(omitted), _) if !tells_classes && omitted.class_events > 0 => return,
            (Event::Output { stream, text }, Some(Paragraph::Output(same, open)))
                if same == stream =>
            {
                return open.push_str(text);
            }
            (Event::Class(event), Some(Paragraph::Classes(events))) => return events.push(event),
            (Event::Expectation(next), Some(Paragraph::Expectations(earlier))) => {
                return earlier.push(next);
            }
            (Event::Output { stream, text }, _) => Paragraph::Output(*stream, text.clone()),
            (Event::Class(event), _) => Paragraph::Classes(vec![event]),
            (Event::Expectation(expectation), _) => Paragraph::Expectations(vec![expectation]),
            (Event::Collection(collection), _) => Paragraph::Collection(collection),
            (Event::Placed(placed), _) => Paragraph::Placed(placed),
            (Event::Interned { string }, _) => Paragraph::Interned(string),
            (Event::Map(map), _) => Paragraph::Map(map),
            (Event::Thrown(thrown), _) => Paragraph::Thrown(thrown),
            (Event::Question(question), _) => Paragraph::Question(question),
            (Event::Omitted(omitted), _) => Paragraph::Omitted(*omitted),
        };
        self.paragraphs.push(paragraph);
    }
}

/// The collection that unloads a class tells of that itself.
fn is_news(event: &ClassEvent) -> bool {
    !event.library && !matches!(event.step, ClassStep::Initializing | ClassStep::Unloaded)
}
