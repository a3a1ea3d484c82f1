//! What a figure says, before anything has a size or a place.

use super::regions::Grid;
use super::{Font, Look};
use crate::render::printable;

/// Nulls are folded in an array longer than this, where there are so many in a row.
const SHORT_ARRAY: usize = 8;
const SHORTEST_RUN: usize = 3;

#[derive(Default)]
pub struct Scene {
    pub title: String,
    /// A note under the title.
    pub remark: String,
    /// The areas beside the heap, from the top.
    pub panels: Vec<Panel>,
    pub heap_name: String,
    pub regions: Option<Grid>,
    pub spaces: Vec<Space>,
    /// The keys of the cards that variables name, with the longest-lived variable first.
    pub named: Vec<String>,
}

pub struct Panel {
    pub name: String,
    pub note: String,
    /// Its cards stand one above another, beside the heap, even while they point at nothing.
    pub is_stack: bool,
    pub is_thread: bool,
    pub cards: Vec<Card>,
}

/// The objects view has one, without a name.
#[derive(Default)]
pub struct Space {
    pub name: String,
    pub usage: String,
    /// From 0 to 1.
    pub level: f64,
    /// Whether the order of its cards is the lesson, as where a sweep has left holes.
    pub keeps_order: bool,
    pub cards: Vec<Card>,
}

#[derive(Default)]
pub struct Card {
    /// What pointers, and the next figure, know it by. An object's is its name.
    pub key: String,
    /// Whether it stands for an object or a crowd, which a reader can pick by that key.
    pub is_pickable: bool,
    pub class: String,
    /// `None` for bare text.
    pub look: Option<Look>,
    pub kind: Kind,
    pub title: String,
    /// A note at the right end of the title.
    pub aside: String,
    pub rows: Vec<Row>,
    pub note: String,
    /// Whether it matters so little that it may be a note in its space's heading.
    pub is_aside: bool,
    /// How much of it is filled, from 0 to 1.
    pub level: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Kind {
    /// Its rows are fields, variables or text.
    #[default]
    Record,
    /// Its title is its value, as a string's is.
    Atom,
    /// Its rows are elements.
    Sequence,
    /// Its rows are a map's keys, each with its value.
    Dictionary,
}

#[derive(Clone)]
pub struct Row {
    pub font: Font,
    pub text: String,
    pub content: Content,
    /// A variable's slot, at the far left of its line.
    pub slot: String,
    /// An element's index, or the first of a run of like elements.
    pub index: Option<u32>,
    /// Whether the field is declared to hold another of its class, as a node's `next` is.
    pub is_link: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Content {
    /// The row is only text, with this note at its right end.
    Aside(String),
    Null,
    Value(String),
    /// An arrow to the card with this key.
    Pointer {
        target: String,
        is_weak: bool,
    },
}

/// Text as a figure can hold it, on one line.
pub fn tidy(text: &str) -> String {
    printable(text).replace('\t', " ")
}

impl Row {
    pub fn new(font: Font, text: &str, content: Content) -> Row {
        Row { font, text: tidy(text), content, slot: String::new(), index: None, is_link: false }
    }

    pub fn line(font: Font, text: &str) -> Row {
        Row::new(font, text, Content::Aside(String::new()))
    }

    /// The cell of `count` like elements.
    pub fn run(first: u32, count: u32, content: Content) -> Row {
        let text = match count {
            1 => first.to_string(),
            _ => format!("{first}-{}", first + (count - 1)),
        };
        Row { index: Some(first), ..Row::new(Font::Note, &text, content) }
    }

    /// The index of the last element of its run.
    pub fn last_index(&self) -> Option<u32> {
        self.text.rsplit('-').next()?.parse().ok()
    }

    pub fn target(&self) -> Option<&str> {
        match &self.content {
            Content::Pointer { target, .. } => Some(target),
            _ => None,
        }
    }
}

impl Card {
    pub fn new(look: Look, title: &str, aside: &str) -> Card {
        Card { look: Some(look), title: tidy(title), aside: tidy(aside), ..Card::default() }
    }

    pub fn bare(note: &str) -> Card {
        Card { note: tidy(note), ..Card::default() }
    }

    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(Row::target)
    }

    /// Its rows with their numbers, and each long run of nulls as one.
    pub fn folded_rows(&self) -> Vec<(usize, Row)> {
        let rows: Vec<_> = self.rows.iter().cloned().enumerate().collect();
        let is_empty = |row: &Row| row.content == Content::Null && row.last_index().is_some();
        let runs = rows.chunk_by(|a, b| is_empty(&a.1) && is_empty(&b.1));
        let fold = |run: &[(usize, Row)]| {
            let (first, last) = (run[0].1.index?, run[run.len() - 1].1.last_index()?);
            let is_long = self.kind == Kind::Sequence
                && rows.len() > SHORT_ARRAY
                && run.len() >= SHORTEST_RUN;
            is_long.then(|| vec![(run[0].0, Row::run(first, last - first + 1, Content::Null))])
        };
        runs.flat_map(|run| fold(run).unwrap_or_else(|| run.to_vec())).collect()
    }

    pub fn is_garbage(&self) -> bool {
        self.look.is_some_and(Look::is_garbage)
    }
}

impl Panel {
    pub fn new(name: &str, note: &str, cards: Vec<Card>) -> Panel {
        Panel { name: tidy(name), note: tidy(note), is_stack: false, is_thread: false, cards }
    }

    /// Whether arrows may end in it.
    pub fn is_target(&self) -> bool {
        self.cards.iter().any(|card| !card.key.is_empty())
    }

    /// Whether it holds variables, or anything else that points into the heap.
    pub fn holds(&self) -> bool {
        self.is_stack || self.cards.iter().flat_map(Card::targets).next().is_some()
    }
}
