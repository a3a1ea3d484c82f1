//! How each part of a snapshot starts, taken from the words that write it.

use std::sync::LazyLock;

use crate::harness::answers;
use crate::render::words::Language;
use crate::report::map::Reach;
use crate::report::{Caveat, Limit, Omitted};

/// A kind of paragraph.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// All that comes before the line with the release.
    Title,
    Jvm,
    Output,
    Collection,
    LeftOutCollections,
    Question,
    /// An error, or how the run ends.
    Outcome,
    Map,
    Thread,
    /// A class with its statics, in the objects view.
    Statics,
    Heap,
    MethodArea,
    Clock,
    /// The heading of the answers for other parameter values, and then each set of those.
    Variants,
    Variant,
    Other,
}

pub struct Headings {
    pub question: String,
    pub answer: String,
    pub slot: String,
    pub age: String,
    pub collected: String,
    pub collected_names: String,
    pub own_objects: String,
    pub reaches: Vec<String>,
    /// Minor and full.
    pub collection_kinds: [String; 2],
    /// The lines that say that the JVM's own objects take no room.
    pub without_own_objects: [String; 2],
    thread: String,
    /// What stands between a thread's name and its error.
    errors: [String; 3],
    class: String,
    starts: Vec<(String, Part)>,
}

pub static HEADINGS: LazyLock<Headings> = LazyLock::new(|| {
    let words = Language::English;
    let labelled = |label: String| words.about(&label, "");
    let before_number =
        |phrase: String| phrase.split(char::is_numeric).next().unwrap_or("").to_owned();
    let left_out = words.omitted(&Omitted::default());
    let limits = [Limit::Work(0), Limit::Steady, Limit::Maps(0)]
        .map(|it| (words.stopped(it), Part::Outcome));
    let starts = [
        (words.output(), Part::Output),
        (words.error_output(), Part::Output),
        (words.question() + ":", Part::Question),
        (words.heap(&[]), Part::Heap),
        (words.method_area(), Part::MethodArea),
        (words.clock("0"), Part::Clock),
        (words.exited(0), Part::Outcome),
        (words.deadlock(), Part::Outcome),
        (left_out, Part::LeftOutCollections),
    ];
    let reaches = [Reach::Soft, Reach::Weak, Reach::Finalizable, Reach::Phantom, Reach::Garbage];
    Headings {
        question: words.question() + ":",
        answer: words.answer_heading() + ":",
        slot: before_number(words.slot(0, false)).trim_end().to_owned(),
        age: "age ".to_owned(),
        collected: words.collected(),
        collected_names: labelled(words.collected()),
        own_objects: words.jvm_objects(),
        reaches: reaches.into_iter().filter_map(|it| words.reach(it)).collect(),
        collection_kinds: ["minor", "full"].map(|kind| format!("{kind} collection")),
        without_own_objects: [Caveat::ToyHeap, Caveat::NoStartupObjects].map(|it| words.caveat(it)),
        thread: words.thread(""),
        errors: [" ends with ", " throws, as expected, ", " throws and catches "].map(String::from),
        class: words.class(""),
        starts: starts
            .into_iter()
            .chain(limits)
            .map(|(it, part)| (before_number(it), part))
            .collect(),
    }
});

impl Headings {
    /// What kind of paragraph `line` starts, given the next line and the paragraph before.
    pub fn part(&self, line: &str, next: &str, earlier: Part) -> Part {
        let is_jvm = |line: &str| {
            line.strip_prefix("JDK ").is_some_and(|rest| {
                rest.trim_start_matches(char::is_numeric).starts_with(", ")
                    && rest.contains(" collector")
            })
        };
        let starts = self.starts.iter().find(|(start, _)| line.starts_with(start));
        match (earlier, starts.map(|&(_, part)| part)) {
            (Part::Title, _) if is_jvm(line) && !is_jvm(next) => Part::Jvm,
            (Part::Title, _) => Part::Title,
            (Part::Variants | Part::Variant, _) => Part::Variant,
            _ if line.starts_with(answers::HEADING) => Part::Variants,
            _ if line.len() >= 6 && line.starts_with("== ") && line.ends_with(" ==") => Part::Map,
            (_, Some(Part::LeftOutCollections)) if !line.contains(&self.collection_kinds[1]) => {
                Part::Other
            }
            (_, Some(part)) => part,
            _ if line.starts_with(&self.thread) => {
                if self.errors.iter().any(|it| line.contains(it)) {
                    Part::Outcome
                } else {
                    Part::Thread
                }
            }
            _ if line.starts_with(&self.class) => Part::Statics,
            // Whatever a collector calls it, a collection is told with the sizes before and after.
            _ if next.starts_with("  ") && next.contains("B -> ") => Part::Collection,
            _ if self.collection_kinds.iter().any(|kind| line.starts_with(kind)) => {
                Part::Collection
            }
            _ => Part::Other,
        }
    }
}
