//! The events of a run, in order. Of output, collections and class events it keeps the start and
//! the end, so that an endless loop takes bounded room.

use std::collections::VecDeque;

use super::{Event, Omitted, Stream};

/// Output is stored, and left out, in pieces of about this many bytes.
const PIECE: usize = 4096;
/// What renderers may add to a piece of output, and to a line end or other control character.
const PIECE_WEIGHT: usize = 100;
const CONTROL_WEIGHT: usize = 5;

/// How many times more is kept for a log, or for the `java` command, than for a reader.
const IN_FULL: usize = 64;

/// An event with its place in the run.
type Numbered = (u64, Event);

/// Output that the JVM adds to the program's.
pub struct Interjection {
    /// How many events come before it.
    pub after: usize,
    pub stream: Stream,
    pub text: String,
}

pub struct Timeline {
    count: u64,
    kept: Vec<Numbered>,
    output: Series,
    collections: Series,
    classes: Series,
    /// The latest piece of output, which the next may continue.
    open: Option<(Stream, String)>,
}

impl Timeline {
    pub fn new(in_full: bool) -> Timeline {
        let scale = if in_full { IN_FULL } else { 1 };
        Timeline {
            count: 0,
            kept: Vec::new(),
            output: Series::new(scale << 20, 128 << 10),
            collections: Series::new(400 * scale, 100),
            classes: Series::new(2000 * scale, 200),
            open: None,
        }
    }

    /// Cuts events that were kept in full down to what a reader gets.
    pub fn trimmed(events: Vec<Event>) -> Vec<Event> {
        let mut timeline = Timeline::new(false);
        events.into_iter().for_each(|event| timeline.push(event));
        timeline.finish()
    }

    /// The events with the interjections, which are in order, in their places.
    pub fn merged(events: Vec<Event>, interjections: Vec<Interjection>) -> Vec<Event> {
        let (mut events, mut taken, mut merged) = (events.into_iter(), 0, Vec::new());
        for Interjection { after, stream, text } in interjections {
            merged.extend(events.by_ref().take(after - taken));
            taken = after;
            match merged.last_mut() {
                Some(Event::Output { stream: last, text: earlier }) if *last == stream => {
                    earlier.push_str(&text)
                }
                _ => merged.push(Event::Output { stream, text }),
            }
        }
        merged.extend(events);
        merged
    }

    pub fn print(&mut self, stream: Stream, mut text: &str) {
        while !text.is_empty() {
            let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE));
            text = rest;
            let is_full =
                |open: &str| open.len() >= if open.ends_with('\n') { PIECE } else { 2 * PIECE };
            match &mut self.open {
                Some((same, open)) if *same == stream && !is_full(open) => open.push_str(piece),
                _ => {
                    self.close_output();
                    self.open = Some((stream, piece.to_owned()));
                }
            }
        }
    }

    pub fn push(&mut self, event: Event) {
        self.close_output();
        self.count += 1;
        let numbered = (self.count, event);
        match &numbered.1 {
            Event::Output { .. } => self.output.push(numbered),
            Event::Collection(_) => self.collections.push(numbered),
            Event::Class(_) => self.classes.push(numbered),
            _ => self.kept.push(numbered),
        }
    }

    fn close_output(&mut self) {
        if let Some((stream, text)) = self.open.take() {
            self.push(Event::Output { stream, text });
        }
    }

    pub fn finish(&mut self) -> Vec<Event> {
        self.close_output();
        let mut events = std::mem::take(&mut self.kept);
        for series in [&mut self.output, &mut self.collections, &mut self.classes] {
            events.append(&mut series.head);
            events
                .extend(series.omitted.map(|(number, omitted)| (number, Event::Omitted(omitted))));
            events.extend(series.tail.drain(..));
        }
        events.sort_by_key(|&(number, _)| number);
        events.into_iter().map(|(_, event)| event).collect()
    }
}

/// Events of one kind, within a budget for the first and another for the last.
struct Series {
    head: Vec<Numbered>,
    head_room: usize,
    tail: VecDeque<Numbered>,
    tail_weight: usize,
    tail_budget: usize,
    omitted: Option<(u64, Omitted)>,
}

impl Series {
    fn new(head_room: usize, tail_budget: usize) -> Series {
        Series {
            head: Vec::new(),
            head_room,
            tail: VecDeque::new(),
            tail_weight: 0,
            tail_budget,
            omitted: None,
        }
    }

    fn push(&mut self, numbered: Numbered) {
        let added = weight(&numbered.1);
        if self.head_room > 0 {
            self.head_room = self.head_room.saturating_sub(added);
            return self.head.push(numbered);
        }
        self.tail.push_back(numbered);
        self.tail_weight += added;
        while self.tail_weight > self.tail_budget
            && let Some((number, oldest)) = self.tail.pop_front()
        {
            self.tail_weight -= weight(&oldest);
            let (_, omitted) = self.omitted.get_or_insert((number, Omitted::default()));
            match oldest {
                Event::Output { text, .. } => omitted.output_bytes += text.len() as u64,
                Event::Collection(collection) if collection.is_minor() => {
                    omitted.minor_collections += 1
                }
                Event::Collection(it) => omitted.full_collections += u64::from(it.is_full()),
                _ => omitted.class_events += 1,
            }
        }
    }
}

fn weight(event: &Event) -> usize {
    match event {
        Event::Output { text, .. } => {
            PIECE_WEIGHT
                + text.len()
                + CONTROL_WEIGHT * text.bytes().filter(u8::is_ascii_control).count()
        }
        _ => 1,
    }
}
