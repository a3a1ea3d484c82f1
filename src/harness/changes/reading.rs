//! Reads the main facts back from a snapshot, which is all that is left of the earlier run.
//!
//! Its headings come from the words that wrote them. A line that isn't understood is passed over:
//! the diff still shows it.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::headings::{HEADINGS, Part};
use crate::harness::answers::{ARROW, RULED_OUT};

#[derive(Default)]
pub struct Reading<'t> {
    pub title: Option<&'t str>,
    /// The line that names the release and the flags.
    pub jvm: &'t str,
    /// By label, and by how many with that label came before.
    pub maps: IndexMap<(&'t str, usize), MapFacts<'t>>,
    /// By kind, such as `minor collection`.
    pub collections: IndexMap<&'t str, u64>,
    pub output: Vec<&'t str>,
    pub answers: IndexMap<Question<'t>, &'t str>,
    /// Each other set of parameter values, with what rules it out if anything does.
    pub variants: IndexMap<&'t str, Option<&'t str>>,
    /// Errors and the way that the run ends, each as its line.
    pub outcomes: IndexSet<&'t str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question<'t> {
    /// The parameters' values; empty for the first of each.
    pub variant: &'t str,
    pub text: &'t str,
    /// How often it had been asked before.
    pub repeat: usize,
}

#[derive(Default)]
pub struct MapFacts<'t> {
    pub objects: IndexMap<&'t str, Object<'t>>,
    /// What each local, static and tracked name holds, as the map shows it.
    pub variables: IndexMap<Variable<'t>, &'t str>,
    /// Such as `eden` and `24 B of 128 B`.
    pub usage: IndexMap<&'t str, &'t str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable<'t> {
    /// Its method or class.
    owner: &'t str,
    pub name: &'t str,
}

#[derive(Default)]
pub struct Object<'t> {
    pub name: &'t str,
    pub space: &'t str,
    pub size: &'t str,
    pub age: Option<&'t str>,
    pub reach: Option<&'t str>,
    /// Fields and elements, with their values as the map shows them.
    pub fields: IndexMap<Cow<'t, str>, &'t str>,
}

/// One line of a snapshot, in its place.
pub struct Line<'t> {
    /// The paragraph that it is in.
    pub part: Part,
    pub heading: &'t str,
    pub depth: usize,
    /// Without its indentation.
    pub text: &'t str,
}

pub fn lines(snapshot: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut part, mut heading) = (Part::Title, "");
    let followers = snapshot.lines().skip(1).chain([""]);
    snapshot.lines().zip(followers).map(move |(line, next)| {
        let text = line.trim_start_matches(' ');
        let depth = (line.len() - text.len()) / 2;
        if depth == 0 && !line.is_empty() {
            (part, heading) = (HEADINGS.part(line, next, part), line);
        }
        Line { part, heading, depth, text }
    })
}

impl<'t> Reading<'t> {
    pub fn of(snapshot: &'t str) -> Reading<'t> {
        let mut reading = Reading::default();
        let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
        let mut owner = "";
        for Line { part, heading, depth, text } in lines(snapshot).filter(|it| !it.text.is_empty())
        {
            match (part, depth) {
                (Part::Title, 0) => reading.title = Some(text),
                // The snapshot of a compile error is all diagnostics.
                (Part::Title, _) => reading.outcomes.extend(text.strip_prefix("× ")),
                (Part::Jvm, 0) => reading.jvm = text,
                (Part::Map, 0) => {
                    let label = &text[3..text.len() - 3];
                    let earlier = repeats.entry(label).and_modify(|count| *count += 1).or_default();
                    reading.maps.insert((label, *earlier), MapFacts::default());
                }
                (Part::Collection, 0) => {
                    let kind = text.split([':', '(']).next().unwrap_or(text).trim_end();
                    *reading.collections.entry(kind).or_default() += 1;
                }
                (Part::LeftOutCollections, 0) => reading.left_out(text),
                (Part::Outcome, 0) => drop(reading.outcomes.insert(text)),
                (Part::Output, 1) => {
                    let printed = text.strip_prefix("| ").or(text.strip_prefix('|'));
                    reading.output.push(printed.unwrap_or(text));
                }
                (Part::Question, 1) => {
                    let question = heading.strip_prefix(&HEADINGS.question).unwrap_or_default();
                    let answer = text.strip_prefix(&HEADINGS.answer).map(str::trim_start);
                    answer.into_iter().for_each(|it| reading.answer("", question.trim_start(), it));
                }
                (Part::Variant, 0) => drop(reading.variants.insert(text, None)),
                (Part::Variant, _) => match text.split_once(ARROW) {
                    Some((question, answer)) => {
                        reading.answer(heading, question, answer.trim_start())
                    }
                    None => drop(reading.variants.insert(heading, text.strip_prefix(RULED_OUT))),
                },
                (Part::Statics | Part::Heap, 0) => {
                    owner = if part == Part::Heap { "" } else { text }
                }
                (Part::Thread | Part::Statics | Part::Heap | Part::MethodArea, 1..) => {
                    let map = reading.maps.last_mut();
                    map.into_iter().for_each(|(_, map)| map.line(part, &mut owner, depth, text));
                }
                _ => {}
            }
        }
        reading
    }

    fn answer(&mut self, variant: &'t str, text: &'t str, answer: &'t str) {
        let mut keys = (0..).map(|repeat| Question { variant, text, repeat });
        let key = keys.find(|key| !self.answers.contains_key(key)).expect("numbers never run out");
        self.answers.insert(key, answer);
    }

    fn left_out(&mut self, line: &str) {
        let counts = line.split(' ').filter_map(|word| word.replace(',', "").parse::<u32>().ok());
        for (kind, count) in HEADINGS.collection_kinds.iter().zip(counts) {
            *self.collections.entry(kind).or_default() += u64::from(count);
        }
    }
}

impl<'t> MapFacts<'t> {
    /// The object that a variable's value names.
    pub fn object(&self, value: &str) -> Option<&Object<'t>> {
        self.objects.get(first_word(value))
    }

    /// `owner` is the space, frame or class that the last lines were about.
    fn line(&mut self, part: Part, owner: &mut &'t str, depth: usize, text: &'t str) {
        let mut facts = facts(text);
        let first = facts.next().unwrap_or(text);
        match (part, depth) {
            (Part::Heap, 1) if let Some(names) = text.strip_prefix(&HEADINGS.collected_names) => {
                names.split(", ").for_each(|name| self.add_collected(name));
            }
            // The objects view has no spaces, and so its objects stand one step further left.
            (Part::Heap, 1) if owner.is_empty() && first_word(text).contains('#') => {
                self.add_object("", first, facts);
            }
            (Part::Heap, 1) => {
                *owner = first_word(text);
                self.usage.insert(owner, text[owner.len()..].trim_start());
            }
            (Part::Heap, 2) if !owner.is_empty() => self.add_object(owner, first, facts),
            (Part::Heap, _) => self.objects.last_mut().into_iter().for_each(|it| it.1.add(text)),
            (Part::Thread, _) if first.starts_with(&HEADINGS.slot) => {
                self.add_variable(owner, facts.next().unwrap_or_default());
            }
            (Part::Thread | Part::Statics | Part::MethodArea, _) if binding(first).is_some() => {
                self.add_variable(owner, first);
            }
            (Part::Thread | Part::MethodArea, 1) => *owner = first,
            _ => {}
        }
    }

    fn add_variable(&mut self, owner: &'t str, text: &'t str) {
        if let Some((name, value)) = binding(text) {
            self.variables.entry(Variable { owner, name }).or_insert(value);
        }
    }

    fn add_object(&mut self, space: &'t str, label: &'t str, facts: impl Iterator<Item = &'t str>) {
        let name = first_word(label);
        if !name.contains('#') {
            return;
        }
        let mut facts = facts.peekable();
        let names = facts.next_if(|fact| fact.starts_with('(')).unwrap_or(label);
        let size = facts.next_if(|_| !space.is_empty()).unwrap_or_default();
        let mut object = Object { name, space, size, ..Object::default() };
        facts.for_each(|fact| object.add(fact));
        self.objects.insert(name, object);
        let tracked = names.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        for tracked in tracked.into_iter().flat_map(|(_, names)| names.split(", ")) {
            self.variables.insert(Variable { owner: "", name: tracked }, name);
        }
    }

    fn add_collected(&mut self, name: &'t str) {
        self.objects.insert(name, Object { name, space: &HEADINGS.collected, ..Object::default() });
        self.variables.insert(Variable { owner: "", name }, name);
    }
}

impl<'t> Object<'t> {
    fn add(&mut self, fact: &'t str) {
        if let Some(values) = fact.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            let indexed = values.split(", ").enumerate();
            self.fields.extend(indexed.map(|(index, value)| (format!("[{index}]").into(), value)));
        } else if let Some((field, value)) = binding(fact) {
            self.fields.insert(field.into(), value);
        } else if fact.starts_with(&HEADINGS.age) {
            self.age = Some(fact);
        } else if HEADINGS.reaches.iter().any(|it| it == fact) {
            self.reach = Some(fact);
        }
    }
}

/// The two sides of `x = 0` or `next -> Node#2`.
fn binding(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once(' ')?;
    Some((name, rest.strip_prefix("-> ").or(rest.strip_prefix("= "))?))
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

/// Facts about one thing stand two spaces apart, though so may the words of a string.
fn facts(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (text, mut quote, mut is_escaped) = (rest?, None, false);
        let end = text.char_indices().find(|&(at, c)| {
            let opens = c == '"' || c == '\'' && text[..at].ends_with("= ");
            match quote {
                Some(_) if std::mem::take(&mut is_escaped) => {}
                Some(open) => (quote, is_escaped) = (quote.filter(|_| c != open), c == '\\'),
                None => quote = opens.then_some(c),
            }
            quote.is_none() && text[at..].starts_with("  ")
        });
        rest = end.map(|(at, _)| &text[at + 2..]);
        Some(end.map_or(text, |(at, _)| &text[..at]))
    })
}
