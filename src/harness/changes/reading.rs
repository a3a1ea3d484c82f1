//! Reads the main facts back from a snapshot, which is all that is left of the earlier run.
//!
//! A line that isn't understood is passed over: the diff still shows it.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Reading<'t> {
    /// The line that names the release and the flags.
    pub jvm: &'t str,
    /// By label, and by how many with that label came before.
    pub maps: IndexMap<(&'t str, usize), MapFacts<'t>>,
    pub minor_collections: u64,
    pub full_collections: u64,
    pub output: Vec<&'t str>,
    /// Errors, answers and the way that the run ends, each as its line.
    pub outcomes: IndexSet<&'t str>,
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

pub struct Object<'t> {
    pub name: &'t str,
    space: &'t str,
    pub size: &'t str,
    pub age: &'t str,
    pub reach: &'t str,
}

impl Object<'_> {
    pub fn place(&self) -> String {
        match self.space {
            COLLECTED => COLLECTED.into(),
            "from" | "to" => "in a survivor space".into(),
            space => format!("in {space}"),
        }
    }
}

const COLLECTED: &str = "collected";

impl<'t> Reading<'t> {
    pub fn of(text: &'t str) -> Reading<'t> {
        let mut reading = Reading::default();
        let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
        let (mut section, mut owner) = ("", "");
        for line in text.lines() {
            let fact = line.trim_start_matches(' ');
            let depth = (line.len() - fact.len()) / 2;
            if let Some(label) = line.strip_prefix("== ").and_then(|it| it.strip_suffix(" ==")) {
                let earlier = repeats.entry(label).and_modify(|count| *count += 1).or_default();
                reading.maps.insert((label, *earlier), MapFacts::default());
            } else if depth == 0 {
                section = line;
                reading.heading(line);
            } else if let Some(printed) = fact.strip_prefix('|') {
                reading.output.push(printed.strip_prefix(' ').unwrap_or(printed));
            } else if fact.starts_with("answer: ") || fact.starts_with('×') {
                reading.outcomes.insert(fact.trim_start_matches("× "));
            } else if let Some((_, map)) = reading.maps.last_mut() {
                map.line(section, &mut owner, depth, fact);
            }
        }
        reading
    }

    fn heading(&mut self, line: &'t str) {
        const OUTCOMES: [&str; 5] =
            [" ends with ", " throws", "deadlock", "the program ", "the run "];
        if line.starts_with("JDK ") && line.contains(" collector") {
            self.jvm = line;
        } else if line.starts_with("minor collection") {
            self.minor_collections += 1;
        } else if line.starts_with("full collection") || line.starts_with("sweep of old") {
            self.full_collections += 1;
        } else if let Some((minor, full)) = left_out_collections(line) {
            self.minor_collections += minor;
            self.full_collections += full;
        } else if !self.jvm.is_empty() && OUTCOMES.iter().any(|words| line.contains(words)) {
            self.outcomes.insert(line);
        }
    }
}

impl<'t> MapFacts<'t> {
    /// The object that a variable's value names.
    pub fn object(&self, value: &str) -> Option<&Object<'t>> {
        self.objects.get(first_word(value))
    }

    /// `owner` is the space, frame or class that the last lines were about.
    fn line(&mut self, section: &str, owner: &mut &'t str, depth: usize, fact: &'t str) {
        match (section, depth) {
            ("heap", 1) => match fact.strip_prefix("collected: ") {
                Some(names) => names.split(", ").for_each(|name| self.add_collected(name)),
                None => {
                    *owner = first_word(fact);
                    self.usage.insert(owner, fact[owner.len()..].trim_start());
                }
            },
            ("heap", 2) => self.add_object(owner, fact),
            _ if section.starts_with("thread ") => match fact.split_once("  ") {
                Some((slot, rest)) if slot.starts_with("slot") => self.add_variable(owner, rest),
                _ => *owner = first_word(fact),
            },
            (_, 1) if section.starts_with("method area") => *owner = first_fact(fact),
            (_, 3) if section.starts_with("method area") => self.add_variable(owner, fact),
            _ => {}
        }
    }

    fn add_variable(&mut self, owner: &'t str, binding: &'t str) {
        let name = first_word(binding);
        let rest = &binding[name.len()..];
        if let Some(value) = rest.strip_prefix(" -> ").or_else(|| rest.strip_prefix(" = ")) {
            self.variables.entry(Variable { owner, name }).or_insert(first_fact(value));
        }
    }

    fn add_object(&mut self, space: &'t str, line: &'t str) {
        let (name, label) = (first_word(line), first_fact(line));
        if !name.contains('#') {
            return;
        }
        let facts = || line.split("  ").skip(1);
        let find = |test: fn(&str) -> bool| facts().find(|fact| test(fact));
        let reach =
            find(|it| it == "garbage" || it.ends_with(" reachable") || it == "awaits finalize");
        let size = find(|it| it.ends_with('B') && it.starts_with(|c: char| c.is_ascii_digit()));
        let age = find(|it| it.starts_with("age ")).unwrap_or("age 0");
        let (size, reach) = (size.unwrap_or_default(), reach.unwrap_or("reachable"));
        self.objects.insert(name, Object { name, space, size, age, reach });
        let tracked = label.strip_suffix(')').and_then(|open| open.rsplit_once(" ("));
        for tracked in tracked.into_iter().flat_map(|(_, names)| names.split(", ")) {
            self.variables.insert(Variable { owner: "", name: tracked }, name);
        }
    }

    fn add_collected(&mut self, name: &'t str) {
        self.objects.insert(name, Object { name, space: COLLECTED, size: "", age: "", reach: "" });
        self.variables.insert(Variable { owner: "", name }, name);
    }
}

fn left_out_collections(line: &str) -> Option<(u64, u64)> {
    let (minor, full) = line.strip_prefix("… left out: ")?.split_once(" minor and ")?;
    let count = |text: &str| first_word(text).replace(',', "").parse::<u32>().ok().map(u64::from);
    count(minor).zip(count(full))
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

/// Facts about one thing stand two spaces apart.
fn first_fact(text: &str) -> &str {
    text.split("  ").next().unwrap_or(text)
}
