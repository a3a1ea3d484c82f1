//! A memory map as text: one fact a line, and no column that moves when a value grows.

use unicode_width::UnicodeWidthStr;

use super::{Options, Page, profile};
use crate::render::units::{address, duration, size};
use crate::render::words::Language;
use crate::report::map::{
    Class, CodeCache, DirectMemory, Field, Frame, FrameDetails, FrameRow, Label, LayoutRow, Map,
    MethodArea, Object, Slot, Space, SpaceRow, StringPool, Thread, Value, View,
};

/// An object with more fields than this gives each a line of its own.
const FIELDS_ON_ONE_LINE: usize = 3;
const SPACE_NAME_WIDTH: usize = 10;

pub fn write(page: &mut Page, map: &Map, options: &Options) {
    let words = options.language;
    page.heading(&format!("== {} ==", words.moment(&map.moment)));
    if let Some(nanos) = map.at_nanos {
        page.heading(&words.clock(&duration(nanos)));
    }
    match map.view {
        View::Objects => super::objects::write(page, map, words),
        View::Areas => areas(page, map, options),
    }
    map.histogram.iter().for_each(|histogram| profile::histogram(page, histogram, words));
    map.holders.iter().for_each(|holders| profile::holders(page, holders, words));
}

fn areas(page: &mut Page, map: &Map, options: &Options) {
    let words = options.language;
    let mut writer = MapWriter { page, words, line_numbers: options.line_numbers };
    map.threads.iter().for_each(|thread| writer.thread(thread));
    if map.threads_left_out > 0 {
        writer.page.heading(&words.more_threads(map.threads_left_out));
    }
    writer.heap(map);
    map.method_area.iter().for_each(|area| writer.method_area(area));
    map.string_pool.iter().for_each(|pool| writer.string_pool(pool));
    map.direct.iter().for_each(|direct| writer.direct_memory(direct));
    map.code_cache.iter().for_each(|cache| writer.code_cache(cache));
}

/// Such as `String#2 "hi"`.
pub fn label(label: &Label) -> String {
    match &label.preview {
        Some(preview) => format!("{} {preview}", label.name),
        None => label.name.clone(),
    }
}

pub fn value(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Primitive { text } => text.clone(),
        Value::Reference(target) => label(target),
    }
}

/// Such as `x = 0` or `next -> Node#2`.
pub fn binding(name: &str, bound: &Value) -> String {
    let sign = if matches!(bound, Value::Reference(_)) { "->" } else { "=" };
    format!("{name} {sign} {}", value(bound))
}

/// All of a short array: its numbers between braces, or its references each by its index.
pub fn whole_array(array: &Object) -> Option<Vec<String>> {
    let values: Vec<&Value> = array.elements.iter().map_while(|it| it.value.as_ref()).collect();
    // A text's label has told it already.
    if values.is_empty()
        || Some(values.len() as u32) != array.length
        || array.label.preview.is_some()
    {
        return None;
    }
    if let Value::Primitive { .. } = values[0] {
        let values: Vec<String> = values.into_iter().map(value).collect();
        return Some(vec![format!("{{{}}}", values.join(", "))]);
    }
    let indexed: Vec<_> = values.into_iter().enumerate().collect();
    let runs = indexed.chunk_by(|a, b| *a.1 == Value::Null && *b.1 == Value::Null);
    let line = |run: &[(usize, &Value)]| match run {
        [(first, null), .., (last, _)] => binding(&format!("[{first}-{last}]"), null),
        _ => binding(&format!("[{}]", run[0].0), run[0].1),
    };
    Some(runs.map(line).collect())
}

struct MapWriter<'a> {
    page: &'a mut Page,
    words: Language,
    line_numbers: bool,
}

impl MapWriter<'_> {
    fn thread(&mut self, thread: &Thread) {
        let words = self.words;
        let state = [words.thread_state(thread.state), words.frames(thread.depth.into())];
        self.page.heading(&words.about(&words.thread(&thread.name), &words.list(state)));
        thread.locks.iter().for_each(|lock| self.page.line(1, &words.lock(lock)));
        self.fields(1, &thread.fields, 0);
        if thread.native_frames.is_empty() {
            return self.frames(1, &thread.frames);
        }
        self.page.line(1, &words.native_stack());
        self.frames(2, &thread.native_frames);
        self.page.line(1, &words.vm_stack());
        self.frames(2, &thread.frames);
    }

    fn frames(&mut self, depth: usize, rows: &[FrameRow]) {
        for row in rows {
            match row {
                FrameRow::Frame(frame) => self.frame(depth, frame),
                FrameRow::Folded { count, methods } => {
                    self.page.line(depth, &self.words.folded_frames(*count, methods));
                }
            }
        }
    }

    fn frame(&mut self, depth: usize, frame: &Frame) {
        let words = self.words;
        let mut facts = vec![frame.method.clone()];
        // A library method's offsets are jmem's own, and would mislead.
        facts.extend((!frame.library || frame.pc.is_none()).then(|| words.pc(frame.pc)));
        facts.extend(frame.line.filter(|_| self.line_numbers).map(|line| words.line(line)));
        facts.extend(frame.details.as_ref().map(|details| size(details.size)));
        self.page.facts(depth, facts);
        frame.slots.iter().for_each(|slot| self.slot(depth + 1, slot));
        self.left_out(depth + 1, frame.slots_left_out.into());
        frame.details.iter().for_each(|details| self.frame_details(depth + 1, details));
    }

    fn slot(&mut self, depth: usize, slot: &Slot) {
        let words = self.words;
        let name = slot.name.clone().unwrap_or_else(|| words.unnamed_slot());
        let stale = (slot.name.is_some() && !slot.in_scope).then(|| words.out_of_scope());
        let facts = [words.slot(slot.index, slot.wide), binding(&name, &slot.value)];
        self.page.facts(depth, facts.into_iter().chain(stale));
    }

    fn frame_details(&mut self, depth: usize, details: &FrameDetails) {
        let words = self.words;
        let operands = match details.operands.as_slice() {
            [] => words.empty(),
            operands => words.list(operands.iter().map(value)),
        };
        self.page.line(depth, &words.about(&words.operand_stack(), &operands));
        self.page.line(depth, &words.links_to_pool(&details.constant_pool));
        if let Some(caller) = &details.returns_to {
            self.page.line(depth, &words.returns_to(&caller.method, caller.pc));
        }
    }

    fn heap(&mut self, map: &Map) {
        if map.heap.is_empty() {
            return;
        }
        self.page.heading(&self.words.heap(&map.heap));
        map.regions.iter().for_each(|grid| super::regions::write(self.page, grid, self.words));
        map.heap.iter().for_each(|space| self.space(space));
        if !map.collected.is_empty() {
            let names = self.words.list(map.collected.iter().cloned());
            self.page.line(1, &self.words.about(&self.words.collected(), &names));
        }
    }

    fn space(&mut self, space: &Space) {
        let words = self.words;
        let name = words.space(space.name);
        let gap = " ".repeat(SPACE_NAME_WIDTH.saturating_sub(name.width()));
        let usage = format!("{name}{gap}{}", words.usage(space.used, space.capacity));
        self.page.facts(1, [usage].into_iter().chain(space.address.map(address)));
        for row in &space.rows {
            let (what, bytes, remark) = match row {
                SpaceRow::Object(object) => {
                    self.object(object);
                    continue;
                }
                SpaceRow::Crowd(crowd) => {
                    (words.crowd(crowd), crowd.size, words.reach(crowd.reach))
                }
                SpaceRow::Jvm { size } => (words.jvm_objects(), *size, None),
                SpaceRow::DeadWood { size } => (words.dead_wood(), *size, None),
                SpaceRow::Buffers { thread, count, size, capacity } => {
                    (words.buffers(thread.as_deref(), *count, *capacity), *size, None)
                }
                SpaceRow::Filler { size } => (words.wasted_room(), *size, None),
                SpaceRow::Holes { count, size } => (words.holes(*count), *size, None),
            };
            self.page.facts(2, [what, size(bytes)].into_iter().chain(remark));
        }
    }

    fn object(&mut self, object: &Object) {
        let words = self.words;
        let mut name = label(&object.label);
        if !object.tracked.is_empty() {
            name = format!("{name} ({})", object.tracked.join(", "));
        }
        let mut facts = vec![name, size(object.size)];
        facts.extend(words.object_notes(object));
        let (mut parts, left_out) = match whole_array(object) {
            Some(parts) => (parts, 0),
            None => {
                let fields = object.fields.iter().map(|field| binding(&field.name, &field.value));
                (fields.collect(), object.fields_left_out)
            }
        };
        if parts.len() <= FIELDS_ON_ONE_LINE && left_out == 0 {
            facts.append(&mut parts);
        }
        self.page.facts(2, facts);
        parts.iter().for_each(|part| self.page.line(3, part));
        self.left_out(3, left_out.into());
    }

    fn fields(&mut self, depth: usize, fields: &[Field], left_out: u32) {
        for field in fields {
            self.page.line(depth, &binding(&field.name, &field.value));
        }
        self.left_out(depth, left_out.into());
    }

    fn method_area(&mut self, area: &MethodArea) {
        let words = self.words;
        self.page.heading(&words.about(&words.method_area(), &words.store_and_usage(area)));
        area.classes.iter().for_each(|class| self.class(class, area.statics_on_heap));
        self.left_out(1, area.classes_left_out.into());
    }

    fn class(&mut self, class: &Class, statics_on_heap: bool) {
        let words = self.words;
        let loader = class.loader.as_ref().map(|loader| words.loader(&loader.name));
        let facts = [words.class(&class.name), words.class_step(class.state)];
        self.page.facts(1, facts.into_iter().chain(loader));
        if !class.statics.is_empty() {
            self.page.line(2, &words.statics(statics_on_heap));
            self.fields(3, &class.statics, class.statics_left_out);
        }
        if !class.constant_pool.is_empty() {
            self.page.line(2, &words.constant_pool());
        }
        for entry in &class.constant_pool {
            let target = entry.object.as_ref().map(|object| format!("-> {}", object.name));
            let facts = [entry.text.clone(), words.resolution(entry.resolved)];
            self.page.facts(3, facts.into_iter().chain(target));
        }
        if !class.layout.is_empty() {
            self.page.line(2, &words.layout());
        }
        self.layout(3, &class.layout);
        if class.more_copies > 0 {
            self.page.line(1, &words.more_copies(class.more_copies));
        }
    }

    fn layout(&mut self, depth: usize, rows: &[LayoutRow]) {
        let words = self.words;
        for row in rows {
            let (part, bits) = (words.layout_part(&row.part), words.layout_bits(&row.part));
            let part = if bits.is_empty() { part } else { words.about(&part, &words.list(bits)) };
            self.page.facts(depth, [words.offset(row.offset), size(row.size.into()), part]);
            self.layout(depth + 1, &row.parts);
        }
    }

    fn string_pool(&mut self, pool: &StringPool) {
        let words = self.words;
        self.page.heading(&words.about(&words.string_pool(), &words.pool_home(pool.in_permgen)));
        pool.entries.iter().for_each(|entry| self.page.line(1, &label(entry)));
        self.left_out(1, pool.entries_left_out);
    }

    fn direct_memory(&mut self, direct: &DirectMemory) {
        let words = self.words;
        let usage = words.usage(direct.usage.used, direct.usage.limit);
        self.page.heading(&words.about(&words.direct_memory(), &usage));
        words.unsafe_total(direct).iter().for_each(|total| self.page.line(1, total));
        for block in &direct.blocks {
            self.page.facts(1, [size(block.size)].into_iter().chain(words.block_notes(block)));
        }
        self.left_out(1, direct.blocks_left_out);
    }

    fn code_cache(&mut self, cache: &CodeCache) {
        let words = self.words;
        self.page.heading(&words.about(&words.code_cache(), &words.estimate()));
        for compiled in &cache.methods {
            let compiler = words.compiled_by(&compiled.compiler);
            self.page.facts(1, [compiled.method.clone(), size(compiled.size), compiler]);
        }
    }

    fn left_out(&mut self, depth: usize, count: u64) {
        if count > 0 {
            self.page.line(depth, &self.words.more(count));
        }
    }
}
