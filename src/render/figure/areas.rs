//! What a figure says in the view of the runtime data areas.

use super::cards::Writer;
use super::regions::Grid;
use super::scene::{self, Card, Content, Kind, Panel, Row, Scene, tidy};
use super::{Font, Look};
use crate::render::text::{label, value};
use crate::render::units::size;
use crate::render::words::Language;
use crate::report::map::{
    Class, CodeCache, Crowd, DirectMemory, Frame, FrameRow, LayoutRow, Map, MethodArea, Object,
    Reach, Space, SpaceName, SpaceRow, StringPool, Thread,
};

/// More objects than this don't each name the region that they all share.
const FEW_OBJECTS: usize = 2;

/// What a crowd's box has as its `object`. It is the same in every figure of a run.
pub fn crowd_name(space: SpaceName, crowd: &Crowd) -> String {
    let words = Language::English;
    let class = crowd.class.as_deref().unwrap_or("others");
    let name = format!("{class} in {}", words.space(space));
    words.list([name].into_iter().chain(words.reach(crowd.reach)))
}

pub fn scene(map: &Map, words: Language) -> Scene {
    let objects = map.heap.iter().flat_map(|space| &space.rows).filter_map(|row| match row {
        SpaceRow::Object(object) => Some(object),
        _ => None,
    });
    let writer = Writer::new(map, objects, words);

    let mut panels: Vec<Panel> = map.threads.iter().map(|it| writer.thread(it, map)).collect();
    if let Some(last) = panels.last_mut().filter(|_| map.threads_left_out > 0) {
        last.cards.push(Card::bare(&words.more_threads(map.threads_left_out)));
    }
    let area = map.method_area.as_ref().map(|area| writer.method_area(area));
    let outermost_first = panels.iter().flat_map(|panel| panel.cards.iter().rev());
    let holders = area.iter().flat_map(|panel| &panel.cards).chain(outermost_first);
    let named = holders.flat_map(Card::targets).map(str::to_owned).collect();

    panels.extend(area);
    let pool = map.string_pool.as_ref().map(|pool| writer.string_pool(pool, &panels));
    panels.extend(pool);
    panels.extend(map.direct.iter().map(|direct| writer.direct_memory(direct)));
    panels.extend(map.code_cache.iter().map(|cache| writer.code_cache(cache)));

    let spaces = map.heap.iter().map(|space| writer.space(space, map)).collect();
    let regions = map.regions.as_ref().map(|it| Grid::of(it, words));
    Scene { regions, panels, heap_name: words.heap(&map.heap), spaces, named, ..writer.scene(map) }
}

fn block_key(index: usize) -> String {
    format!("block {index}")
}

impl Writer<'_> {
    fn thread(&self, thread: &Thread, map: &Map) -> Panel {
        let words = self.words;
        let running = thread.native_frames.iter().chain(&thread.frames).find_map(|row| match row {
            FrameRow::Frame(frame) if !frame.library || frame.pc.is_none() => Some(frame),
            _ => None,
        });
        let mut cards =
            Vec::from_iter(running.map(|it| Card::new(Look::Frame, &words.pc(it.pc), "")));
        let locals =
            Card { rows: self.fields(&thread.fields, 0), ..Card::new(Look::Frame, "", "") };
        cards.extend((!thread.fields.is_empty()).then_some(locals));
        let locks =
            Vec::from_iter(thread.locks.iter().map(|it| Row::line(Font::Note, &words.lock(it))));
        cards.extend(
            (!locks.is_empty()).then(|| Card { rows: locks, ..Card::new(Look::Frame, "", "") }),
        );
        let mut result = self.result(map, &thread.name);
        for (name, rows) in
            [(words.native_stack(), &thread.native_frames), (words.vm_stack(), &thread.frames)]
        {
            cards.extend((!rows.is_empty()).then(|| Card::bare(&name)));
            cards.extend(rows.iter().map(|row| match row {
                FrameRow::Frame(frame) => self.frame(frame, result.take()),
                FrameRow::Folded { count, methods } => {
                    self.summary(&words.folded_frames(*count, methods), None, Reach::Strong)
                }
            }));
        }
        let panel =
            Panel::new(&words.thread(&thread.name), &words.thread_state(thread.state), cards);
        Panel { is_stack: true, is_thread: true, ..panel }
    }

    fn frame(&self, frame: &Frame, result: Option<Row>) -> Card {
        let words = self.words;
        if frame.library {
            return self.summary(&frame.method, None, Reach::Strong);
        }
        let mut rows = Vec::new();
        for slot in &frame.slots {
            let name = slot.name.clone().unwrap_or_else(|| words.unnamed_slot());
            let index = match slot.wide {
                true => format!("{}-{}", slot.index, u32::from(slot.index) + 1),
                false => slot.index.to_string(),
            };
            rows.push(Row { slot: format!("[{index}]"), ..self.binding(&name, &slot.value) });
            if slot.name.is_some() && !slot.in_scope {
                rows.push(Row::line(Font::Note, &words.out_of_scope()));
            }
        }
        rows.extend(self.more(frame.slots_left_out.into()));
        rows.extend(result);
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
            rows.extend(notes.into_iter().chain(caller).map(|note| Row::line(Font::Note, &note)));
        }
        Card { rows, ..Card::new(Look::Frame, self.short(&frame.method), "") }
    }

    fn space(&self, space: &Space, map: &Map) -> scene::Space {
        let words = self.words;
        let summary =
            |title: String, bytes: u64| self.summary(&title, Some(size(bytes)), Reach::Strong);
        let is_buffer = |row: &&SpaceRow| matches!(row, SpaceRow::Buffers { thread: Some(_), .. });
        let buffers = space.rows.iter().filter(is_buffer).count();
        let regions = Vec::from_iter(space.rows.iter().filter_map(|row| match row {
            SpaceRow::Object(object) => object.region,
            _ => None,
        }));
        let is_one_region =
            regions.len() > FEW_OBJECTS && regions.iter().all(|&it| it == regions[0]);
        let card = |row: &SpaceRow| match row {
            SpaceRow::Object(object) if is_one_region => {
                self.sized_object(&Object { region: None, ..object.clone() }, map, buffers > 1)
            }
            SpaceRow::Object(object) => self.sized_object(object, map, buffers > 1),
            SpaceRow::Crowd(crowd) => {
                self.crowd(crowd, crowd_name(space.name, crowd), Some(size(crowd.size)))
            }
            SpaceRow::Jvm { size } => {
                Card { is_aside: true, ..summary(words.jvm_objects(), *size) }
            }
            SpaceRow::DeadWood { size } => {
                Card { look: Some(Look::GarbageSummary), ..summary(words.dead_wood(), *size) }
            }
            SpaceRow::Buffers { thread: Some(thread), size: unused, capacity, .. } => {
                let (used, title) = (capacity - unused, words.buffer_of(thread));
                let card = self.summary(&title, Some(words.usage(used, *capacity)), Reach::Strong);
                Card { level: used as f64 / *capacity as f64, ..card }
            }
            SpaceRow::Buffers { thread, count, size, capacity } => {
                summary(words.buffers(thread.as_deref(), *count, *capacity), *size)
            }
            SpaceRow::Filler { size } => {
                Card { look: Some(Look::GarbageSummary), ..summary(words.filler_in_brief(), *size) }
            }
            SpaceRow::Holes { count, size } => summary(words.holes(*count), *size),
        };
        scene::Space {
            name: words.space(space.name),
            usage: words.usage(space.used, space.capacity),
            level: space.used as f64 / space.capacity.max(1) as f64,
            keeps_order: space.rows.iter().any(|row| matches!(row, SpaceRow::Holes { .. })),
            cards: space.rows.iter().map(card).collect(),
        }
    }

    fn sized_object(&self, object: &Object, map: &Map, names_buffer: bool) -> Card {
        let words = self.words;
        let mut card = self.object(object);
        let blocks = map.direct.iter().flat_map(|direct| direct.blocks.iter().enumerate());
        for (index, _) in blocks.filter(|it| it.1.owner.as_ref() == Some(&object.label)) {
            let pointer = Content::Pointer { target: block_key(index), is_weak: false };
            card.rows.push(Row::new(Font::Note, "address", pointer));
        }
        // Cells tell an array's length and a text's characters.
        let (title, length) = match card.kind {
            Kind::Sequence => (object.label.name.clone(), object.length),
            _ => (label(&object.label), None),
        };
        let told = length.map(|length| words.length(length));
        let notes = words.object_notes(object).into_iter().filter(|it| Some(it) != told.as_ref());
        let notes = object.tracked.iter().map(|name| format!("({name})")).chain(notes);
        let buffer = object.buffer.iter().filter(|_| names_buffer);
        let notes = notes.chain(buffer.map(|thread| words.in_buffer_of(thread)));
        let (title, note) = (tidy(self.short(&title)), tidy(&words.list(notes)));
        Card { title, aside: size(object.size), note, ..card }
    }

    fn method_area(&self, area: &MethodArea) -> Panel {
        let words = self.words;
        let mut cards = Vec::new();
        for class in &area.classes {
            cards.push(self.class(class, area.statics_on_heap));
            cards.extend(
                (class.more_copies > 0).then(|| Card::bare(&words.more_copies(class.more_copies))),
            );
        }
        cards.extend(self.more_cards(area.classes_left_out.into()));
        Panel::new(&words.method_area(), &words.store_and_usage(area), cards)
    }

    fn class(&self, class: &Class, statics_on_heap: bool) -> Card {
        let words = self.words;
        let note = |text: String| Row::line(Font::Note, &text);
        let mut rows = Vec::from_iter(class.loader.iter().map(|it| note(words.loader(&it.name))));
        if !class.statics.is_empty() {
            rows.push(note(words.statics(statics_on_heap)));
            rows.extend(self.fields(&class.statics, class.statics_left_out));
        }
        rows.extend((!class.constant_pool.is_empty()).then(|| note(words.constant_pool())));
        rows.extend(class.constant_pool.iter().map(|entry| {
            let pointer = entry.object.as_ref().and_then(|it| self.pointer(it, false));
            let content = pointer.unwrap_or(Content::Aside(words.resolution(entry.resolved)));
            Row::new(Font::Plain, &entry.text, content)
        }));
        rows.extend((!class.layout.is_empty()).then(|| note(words.layout())));
        let whole = |row: &&LayoutRow| row.parts.is_empty();
        for row in
            class.layout.iter().flat_map(|row| row.parts.iter().chain(Some(row).filter(whole)))
        {
            let text = format!("+{} {}", row.offset, words.layout_part(&row.part));
            rows.push(Row::new(Font::Plain, &text, Content::Aside(size(row.size.into()))));
            rows.extend(words.layout_bits(&row.part).into_iter().map(note));
        }
        let title = words.class(self.short(&class.name));
        Card { rows, ..Card::new(Look::Frame, &title, &words.class_step(class.state)) }
    }

    /// Its entries are in the order of the arrows from the panels `above`, so that few cross those.
    fn string_pool(&self, pool: &StringPool, above: &[Panel]) -> Panel {
        let targets = || above.iter().flat_map(|it| &it.cards).flat_map(Card::targets);
        let mut entries: Vec<_> = pool.entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            targets().position(|it| it == entry.name).unwrap_or(usize::MAX)
        });
        let entries = entries.into_iter().map(|entry| {
            let text = entry.preview.as_ref().unwrap_or(&entry.name);
            // Arrows to the strings deep in a structure would bury it.
            let is_clutter = pool.entries.len() > 1
                && self.is_held_by_an_object(entry)
                && !targets().any(|it| it == entry.name);
            let pointer = self.pointer(entry, true).filter(|_| !is_clutter);
            let content = pointer.unwrap_or_else(|| Content::Aside(tidy(&entry.name)));
            Row::new(Font::Plain, text, content)
        });
        let rows: Vec<Row> = entries.chain(self.more(pool.entries_left_out)).collect();
        let card = (!rows.is_empty()).then(|| Card { rows, ..Card::new(Look::Frame, "", "") });
        let words = self.words;
        Panel::new(&words.string_pool(), &words.pool_home(pool.in_permgen), Vec::from_iter(card))
    }

    fn direct_memory(&self, direct: &DirectMemory) -> Panel {
        let words = self.words;
        let blocks = direct.blocks.iter().enumerate().map(|(index, block)| {
            let look = if block.garbage { Look::Garbage } else { Look::Frame };
            let notes = words.block_notes(block);
            let rows = notes.iter().map(|note| Row::line(Font::Note, note)).collect();
            Card { key: block_key(index), rows, ..Card::new(look, &size(block.size), "") }
        });
        let total = words.unsafe_total(direct).map(|total| Card {
            rows: vec![Row::line(Font::Note, &total)],
            ..Card::new(Look::Frame, "", "")
        });
        let cards = blocks.chain(self.more_cards(direct.blocks_left_out)).chain(total).collect();
        Panel::new(
            &words.direct_memory(),
            &words.usage(direct.usage.used, direct.usage.limit),
            cards,
        )
    }

    fn code_cache(&self, cache: &CodeCache) -> Panel {
        let words = self.words;
        let methods = cache.methods.iter().map(|it| Card {
            note: words.compiled_by(&it.compiler),
            ..Card::new(Look::Frame, &it.method, &size(it.size))
        });
        Panel::new(&words.code_cache(), &words.estimate(), methods.collect())
    }

    fn more_cards(&self, count: u64) -> Option<Card> {
        (count > 0).then(|| Card::bare(&self.words.more(count)))
    }
}
