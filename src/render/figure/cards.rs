//! What the boxes of a figure say, before anything has a place.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthChar;

use super::{Font, Look};
use crate::render::printable;
use crate::render::text::{label, value};
use crate::render::units::size;
use crate::render::words::Language;
use crate::report::map::{
    Class, DirectMemory, Field, Frame, FrameRow, Label, Map, MethodArea, Object, Reach, Space,
    SpaceName, SpaceRow, StringPool, Thread, Value,
};

/// Longer lines are wrapped. In terminal cells.
const LINE_CELLS: usize = 36;
const CAPTION_CELLS: usize = 64;
/// The empty lines that a blank figure leaves in each area.
const BLANK_LINES: usize = 4;

pub struct Scene {
    pub caption: Vec<Line>,
    pub title: String,
    pub threads: Vec<Panel>,
    pub heap_name: String,
    pub spaces: Vec<SpacePanel>,
    pub others: Vec<Panel>,
}

pub struct Panel {
    pub heading: Vec<Line>,
    pub cards: Vec<Card>,
}

pub struct SpacePanel {
    pub space: SpaceName,
    pub name: String,
    pub usage: String,
    /// From 0 to 1.
    pub level: f64,
    /// Whether the order of its cards is the lesson, as where a sweep has left holes.
    pub keeps_order: bool,
    pub cards: Vec<Card>,
}

pub struct Card {
    /// What it is recognised by in the next map. An object's is its name.
    pub key: String,
    pub is_object: bool,
    /// `None` for bare text.
    pub look: Option<Look>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub font: Font,
    pub text: String,
    /// A note at the right end.
    pub aside: Option<String>,
    pub pointer: Option<Pointer>,
}

/// An arrow between a line and an object's card.
#[derive(Clone)]
pub struct Pointer {
    pub target: String,
    pub is_weak: bool,
    /// It runs from the object to the line.
    pub is_incoming: bool,
}

impl Scene {
    pub fn emptied(mut self) -> Scene {
        let room = || {
            let lines = (0..BLANK_LINES).flat_map(|_| lines(Font::Plain, "")).collect();
            vec![Card::new(None, lines)]
        };
        for panel in self.threads.iter_mut().chain(&mut self.others) {
            panel.heading.retain(|line| line.font == Font::Heading);
            panel.cards = room();
        }
        for space in &mut self.spaces {
            (space.usage, space.level, space.cards) = (String::new(), 0.0, room());
        }
        self
    }
}

impl Card {
    fn new(look: Option<Look>, lines: Vec<Line>) -> Card {
        Card { key: String::new(), is_object: false, look, lines }
    }

    fn note(text: &str) -> Card {
        Card::new(None, lines(Font::Note, text))
    }

    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> {
        self.lines.iter().filter_map(|line| line.pointer.as_ref())
    }
}

pub fn scene(map: &Map, words: Language) -> Scene {
    let rows = map.heap.iter().flat_map(|space| &space.rows);
    let drawn = rows.filter_map(|row| match row {
        SpaceRow::Object(object) => Some(object.label.name.as_str()),
        _ => None,
    });
    let writer = Writer { words, drawn: drawn.collect() };

    let mut threads: Vec<Panel> = map.threads.iter().map(|thread| writer.thread(thread)).collect();
    if let Some(last) = threads.last_mut().filter(|_| map.threads_left_out > 0) {
        last.cards.push(Card::note(&words.more_threads(map.threads_left_out)));
    }
    let mut others = Vec::from_iter(map.method_area.iter().map(|area| writer.method_area(area)));
    others.extend(map.string_pool.iter().map(|pool| writer.string_pool(pool)));
    others.extend(map.direct.iter().map(|direct| writer.direct_memory(direct)));
    others.extend(map.code_cache.iter().map(|cache| {
        let methods = cache.methods.iter().map(|it| {
            let mut text = titled(&it.method, size(it.size));
            text.extend(lines(Font::Note, &words.compiled_by(&it.compiler)));
            Card::new(Some(Look::Card), text)
        });
        Panel { heading: heading(&words.code_cache(), &words.estimate()), cards: methods.collect() }
    }));

    let title = words.moment(&map.moment);
    let mut caption = wrapped(Font::Heading, &title, CAPTION_CELLS);
    if !map.collected.is_empty() {
        let dead = words.about(&words.collected(), &words.list(map.collected.iter().cloned()));
        caption.extend(wrapped(Font::Note, &dead, CAPTION_CELLS));
    }
    let spaces = map.heap.iter().map(|space| writer.space(space)).collect();
    Scene { caption, title, threads, heap_name: words.heap(&map.heap), spaces, others }
}

struct Writer<'a> {
    words: Language,
    /// The objects that have a card, and so can be pointed at.
    drawn: FxHashSet<&'a str>,
}

impl Writer<'_> {
    fn thread(&self, thread: &Thread) -> Panel {
        let words = self.words;
        let running = thread.native_frames.iter().chain(&thread.frames).find_map(|row| match row {
            FrameRow::Frame(frame) if !frame.library || frame.pc.is_none() => Some(frame),
            _ => None,
        });
        let register = running
            .map(|frame| Card::new(Some(Look::Card), lines(Font::Name, &words.pc(frame.pc))));
        let mut cards = Vec::from_iter(register);
        cards.extend(
            (!thread.fields.is_empty())
                .then(|| Card::new(Some(Look::Card), self.fields(&thread.fields, 0))),
        );
        for (name, rows) in
            [(words.native_stack(), &thread.native_frames), (words.vm_stack(), &thread.frames)]
        {
            cards.extend((!rows.is_empty()).then(|| Card::note(&name)));
            cards.extend(rows.iter().map(|row| match row {
                FrameRow::Frame(frame) => self.frame(frame),
                FrameRow::Folded { count, methods } => Card::new(
                    Some(Look::Summary),
                    lines(Font::Plain, &words.folded_frames(*count, methods)),
                ),
            }));
        }
        Panel {
            heading: heading(&words.thread(&thread.name), &words.thread_state(thread.state)),
            cards,
        }
    }

    fn frame(&self, frame: &Frame) -> Card {
        let words = self.words;
        let mut text = lines(Font::Name, &frame.method);
        for slot in &frame.slots {
            let name = slot.name.clone().unwrap_or_else(|| words.unnamed_slot());
            let index = if slot.wide {
                format!("{}-{}", slot.index, u32::from(slot.index) + 1)
            } else {
                slot.index.to_string()
            };
            text.extend(self.binding(&format!("[{index}] {name}"), &slot.value, false));
            if slot.name.is_some() && !slot.in_scope {
                text.extend(lines(Font::Note, &words.out_of_scope()));
            }
        }
        text.extend(self.more(frame.slots_left_out.into()));
        if let Some(details) = &frame.details {
            let operands = match details.operands.as_slice() {
                [] => words.empty(),
                operands => words.list(operands.iter().map(value)),
            };
            let caller = details.returns_to.iter().map(|it| words.returns_to(&it.method, it.pc));
            let notes = [
                words.about(&words.operand_stack(), &operands),
                words.links_to_pool(&details.constant_pool),
            ];
            text.extend(notes.into_iter().chain(caller).flat_map(|note| lines(Font::Note, &note)));
        }
        Card::new(Some(if frame.library { Look::Summary } else { Look::Card }), text)
    }

    fn space(&self, space: &Space) -> SpacePanel {
        let words = self.words;
        let card = |(index, row): (usize, &SpaceRow)| {
            let (key, what, bytes, reach) = match row {
                SpaceRow::Object(object) => return self.object(object),
                SpaceRow::Crowd(crowd) => (
                    format!("{:?} {:?}", crowd.class, crowd.reach),
                    words.crowd(crowd),
                    crowd.size,
                    crowd.reach,
                ),
                SpaceRow::Jvm { size } => {
                    ("jvm".to_owned(), words.jvm_objects(), *size, Reach::Strong)
                }
                SpaceRow::DeadWood { size } => {
                    ("dead".to_owned(), words.dead_wood(), *size, Reach::Garbage)
                }
                SpaceRow::Holes { count, size } => {
                    (format!("holes {index}"), words.holes(*count), *size, Reach::Strong)
                }
            };
            let mut text = lines(Font::Plain, &what);
            text.extend(lines(
                Font::Note,
                &words.list([size(bytes)].into_iter().chain(words.reach(reach))),
            ));
            let look = if reach == Reach::Garbage { Look::Garbage } else { Look::Summary };
            Card { key, ..Card::new(Some(look), text) }
        };
        SpacePanel {
            space: space.name,
            name: words.space(space.name),
            usage: words.usage(space.used, space.capacity),
            level: space.used as f64 / space.capacity.max(1) as f64,
            keeps_order: space.rows.iter().any(|row| matches!(row, SpaceRow::Holes { .. })),
            cards: space.rows.iter().enumerate().map(card).collect(),
        }
    }

    fn object(&self, object: &Object) -> Card {
        let words = self.words;
        let mut text = titled(&label(&object.label), size(object.size));
        text.extend(self.fields(&object.fields, object.fields_left_out));
        let mut notes = Vec::from_iter(object.tracked.iter().map(|name| format!("({name})")));
        notes.extend(words.object_notes(object));
        if !notes.is_empty() {
            text.extend(lines(Font::Note, &words.list(notes)));
        }
        let look = match object.reach {
            Reach::Strong => Look::Card,
            Reach::Garbage => Look::Garbage,
            _ => Look::Fading,
        };
        Card { key: object.label.name.clone(), is_object: true, look: Some(look), lines: text }
    }

    fn method_area(&self, area: &MethodArea) -> Panel {
        let words = self.words;
        let mut cards = Vec::new();
        for class in &area.classes {
            cards.push(self.class(class, area.statics_on_heap));
            cards.extend(
                (class.more_copies > 0).then(|| Card::note(&words.more_copies(class.more_copies))),
            );
        }
        cards.extend(self.more_cards(area.classes_left_out.into()));
        Panel { heading: heading(&words.method_area(), &words.store_and_usage(area)), cards }
    }

    fn class(&self, class: &Class, statics_on_heap: bool) -> Card {
        let words = self.words;
        let mut text = titled(&words.class(&class.name), words.class_step(class.state));
        text.extend(class.loader.iter().flat_map(|it| lines(Font::Note, &words.loader(&it.name))));
        if !class.statics.is_empty() {
            text.extend(lines(Font::Note, &words.statics(statics_on_heap)));
            text.extend(self.fields(&class.statics, class.statics_left_out));
        }
        if !class.constant_pool.is_empty() {
            text.extend(lines(Font::Note, &words.constant_pool()));
        }
        for entry in &class.constant_pool {
            let mut entry_lines = lines(Font::Plain, &entry.text);
            entry_lines[0].aside = Some(words.resolution(entry.resolved));
            entry_lines[0].pointer = entry.object.as_ref().and_then(|it| self.pointer(it, false));
            text.extend(entry_lines);
        }
        if !class.layout.is_empty() {
            text.extend(lines(Font::Note, &words.layout()));
        }
        for row in &class.layout {
            let mut row_lines =
                lines(Font::Plain, &format!("+{} {}", row.offset, words.layout_part(&row.part)));
            row_lines[0].aside = Some(size(row.size.into()));
            text.extend(row_lines);
        }
        Card::new(Some(Look::Card), text)
    }

    fn string_pool(&self, pool: &StringPool) -> Panel {
        let mut text = Vec::new();
        for entry in &pool.entries {
            let mut entry_lines = lines(Font::Plain, entry.preview.as_ref().unwrap_or(&entry.name));
            entry_lines[0].pointer = self.pointer(entry, true);
            text.extend(entry_lines);
        }
        text.extend(self.more(pool.entries_left_out));
        let cards = Vec::from_iter((!text.is_empty()).then(|| Card::new(Some(Look::Card), text)));
        Panel {
            heading: heading(&self.words.string_pool(), &self.words.pool_home(pool.in_permgen)),
            cards,
        }
    }

    fn direct_memory(&self, direct: &DirectMemory) -> Panel {
        let words = self.words;
        let mut cards = Vec::new();
        for block in &direct.blocks {
            let mut text = lines(Font::Name, &size(block.size));
            let pointer = block.owner.as_ref().and_then(|owner| self.pointer(owner, false));
            text[0].pointer = pointer.map(|pointer| Pointer { is_incoming: true, ..pointer });
            text.extend(words.block_notes(block).iter().flat_map(|note| lines(Font::Note, note)));
            cards.push(Card::new(
                Some(if block.garbage { Look::Garbage } else { Look::Card }),
                text,
            ));
        }
        cards.extend(self.more_cards(direct.blocks_left_out));
        let usage = words.usage(direct.usage.used, direct.usage.limit);
        Panel { heading: heading(&words.direct_memory(), &usage), cards }
    }

    fn fields(&self, fields: &[Field], left_out: u32) -> Vec<Line> {
        let bindings =
            fields.iter().flat_map(|it| self.binding(&it.name, &it.value, it.name == "referent"));
        bindings.chain(self.more(left_out.into())).collect()
    }

    /// A reference is an arrow where its target is drawn, and otherwise is spelled out.
    fn binding(&self, name: &str, bound: &Value, is_weak: bool) -> Vec<Line> {
        let Value::Reference(target) = bound else {
            return lines(Font::Plain, &format!("{name} = {}", value(bound)));
        };
        let Some(pointer) = self.pointer(target, is_weak) else {
            return lines(Font::Plain, &format!("{name} → {}", label(target)));
        };
        let mut text = lines(Font::Plain, name);
        text[0].pointer = Some(pointer);
        text
    }

    fn pointer(&self, target: &Label, is_weak: bool) -> Option<Pointer> {
        let is_drawn = self.drawn.contains(target.name.as_str());
        is_drawn.then(|| Pointer { target: target.name.clone(), is_weak, is_incoming: false })
    }

    fn more(&self, count: u64) -> Vec<Line> {
        if count == 0 { Vec::new() } else { lines(Font::Note, &self.words.more(count)) }
    }

    fn more_cards(&self, count: u64) -> Option<Card> {
        (count > 0).then(|| Card::new(None, self.more(count)))
    }
}

fn heading(name: &str, note: &str) -> Vec<Line> {
    let mut text = lines(Font::Heading, name);
    text.extend(lines(Font::Note, note));
    text
}

fn titled(name: &str, aside: String) -> Vec<Line> {
    let mut text = lines(Font::Name, name);
    text[0].aside = Some(aside);
    text
}

fn lines(font: Font, text: &str) -> Vec<Line> {
    wrapped(font, text, LINE_CELLS)
}

/// At least one line. It breaks at a space where it can, and anywhere if it must.
fn wrapped(font: Font, text: &str, cells: usize) -> Vec<Line> {
    let text = printable(text).replace('\t', " ");
    let (mut rest, mut result) = (text.as_str(), Vec::new());
    loop {
        let mut width = 0;
        let overflow = rest.char_indices().find(|&(_, character)| {
            width += character.width().unwrap_or_default();
            width > cells
        });
        let end = overflow.map_or(rest.len(), |(at, character)| {
            let space = rest[..at + character.len_utf8()].rfind(' ');
            space.filter(|&space| space > at / 3).unwrap_or(at)
        });
        result.push(Line { font, text: rest[..end].to_owned(), aside: None, pointer: None });
        rest = rest[end..].trim_start_matches(' ');
        if rest.is_empty() {
            return result;
        }
    }
}
