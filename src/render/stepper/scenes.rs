//! Turns the trace and the events around it into scenes, each of which is one state of the page.
//!
//! Neighbouring scenes are much alike, so each text and each shape is stored once.

use std::mem::take;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::chart::Chart;
use super::code::Code;
use super::phases;
use crate::render::figure::{Drawer, Shape};
use crate::render::words::Language;
use crate::render::{printable, printable_lines, text};
use crate::report::map::{Reach, SpaceRow};
use crate::report::trace::{Gap, Pause, Sample, Step, StepKind, Trace, View};
use crate::report::{ClassStep, Event, Map, Report, Stream};

type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// When the page has grown to so many bytes, it takes no more steps of that kind.
const BYTES_FOR_OPS: usize = 2_500_000;
const BYTES_FOR_PAUSES: usize = 3_500_000;
const BYTES_FOR_MOMENTS: usize = 4_500_000;
/// About what a scene takes, beyond its texts and shapes.
const SCENE_BYTES: usize = 200;
const MOST_NOTES: usize = 12;

#[derive(Default, Serialize)]
pub struct Play {
    scenes: Vec<Scene>,
    #[serde(serialize_with = "as_list")]
    texts: IndexSet<String>,
    /// SVG elements.
    shapes: Vec<String>,
    /// Each has an object's name and what holds it, then the next object's, as places in `texts`.
    #[serde(serialize_with = "as_list")]
    holders: IndexSet<Vec<usize>>,
    /// Each piece with whether it went to standard error.
    output: Vec<(bool, String)>,
    #[serde(skip)]
    pub left_out: Gap,
}

/// Its words are places in [`Play::texts`].
#[derive(Clone, Default, Serialize)]
struct Scene {
    title: usize,
    notes: Vec<usize>,
    /// What was left out before it.
    gap: Option<usize>,
    /// Its name in the list of places to go to.
    mark: Option<usize>,
    kind: SceneKind,
    /// A method of the page, and one of its ops.
    op: Option<(usize, usize)>,
    size: (u32, u32),
    /// Runs of shapes, each as its start and its length.
    figure: Vec<usize>,
    kept: Vec<usize>,
    holders: usize,
    collections: u64,
    /// How many pieces of output there are by then.
    output: usize,
    column: usize,
    levels: [usize; 4],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum SceneKind {
    /// Stepping by line passes over it.
    Op,
    #[default]
    Line,
    /// The first phase of a pause.
    Gc,
}

fn as_list<T: Serialize, S: serde::Serializer>(
    set: &IndexSet<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(set)
}

struct Director<'a, 'c> {
    play: Play,
    chart: Chart,
    code: &'a mut Code<'c>,
    words: Language,
    timings: bool,
    drawer: Drawer,
    /// In the order of [`Play::shapes`].
    shapes: IndexSet<Shape>,
    bytes: usize,
    /// These wait for the next scene.
    notes: Vec<String>,
    gap: Gap,
    previous: Option<&'a Step>,
}

pub fn play<'a>(
    report: &Report,
    trace: &'a Trace,
    code: &'a mut Code,
    words: Language,
) -> (Play, Chart) {
    let mut director = Director {
        play: Play::default(),
        chart: Chart::default(),
        code,
        words,
        timings: report.setup.timings,
        drawer: Drawer::new(words),
        shapes: IndexSet::default(),
        bytes: 0,
        notes: Vec::new(),
        gap: Gap::default(),
        previous: None,
    };
    let mut samples = trace.samples.iter().peekable();
    for event in &report.events {
        match event {
            Event::Step { index } => {
                std::iter::from_fn(|| samples.next_if(|it| it.after_steps <= *index))
                    .for_each(|sample| director.sample(sample));
                director.step(&trace.steps[*index]);
            }
            other => director.event(other),
        }
    }
    samples.for_each(|sample| director.sample(sample));
    director.end(report, trace.rest);
    (director.play, director.chart)
}

impl<'a> Director<'a, '_> {
    fn event(&mut self, event: &Event) {
        let words = self.words;
        match event {
            Event::Output { stream, text } => self.print(*stream == Stream::Err, text),
            Event::Omitted(omitted) if omitted.output_bytes > 0 => {
                self.print(false, &format!("\n[{}]\n", words.omitted(omitted)));
            }
            Event::Class(event)
                if !event.library
                    && matches!(
                        event.step,
                        ClassStep::Loaded | ClassStep::Initialized | ClassStep::Failed
                    ) =>
            {
                self.notes
                    .push(words.about(&words.class(&event.class), &words.class_step(event.step)));
            }
            Event::Thrown(thrown) => {
                self.notes.push(words.thrown(thrown));
                self.notes.extend(thrown.exhaustion.iter().flat_map(|it| words.exhaustion(it)));
            }
            Event::Expectation(expectation) => {
                self.notes.push(words.expectation(expectation));
                self.notes
                    .extend(expectation.sides.iter().map(|it| text::binding(&it.text, &it.value)));
            }
            Event::Question(question) => {
                self.notes.push(words.about(&question.question, &words.answer(&question.answer)));
            }
            _ => {}
        }
    }

    fn print(&mut self, is_error: bool, text: &str) {
        self.play.output.push((is_error, printable_lines(text)));
    }

    fn sample(&mut self, sample: &Sample) {
        for levels in sample.levels {
            self.chart.add(levels);
        }
        self.chart.mark_collection();
    }

    fn step(&mut self, step: &'a Step) {
        self.gap = self.gap.and(step.gap);
        if step.gap != Gap::default() {
            self.forget_places();
        }
        match &step.kind {
            StepKind::Op if self.bytes < BYTES_FOR_OPS => self.op(step),
            StepKind::Op => self.gap.ops += 1,
            StepKind::Pause(pause) if self.bytes < BYTES_FOR_PAUSES => self.pause(step, pause),
            StepKind::Pause(pause) => {
                self.gap.collections += pause.collections.len() as u64;
                let before = pause.before.as_ref().unwrap_or(&step.view);
                self.sample(&Sample { after_steps: 0, levels: [before.levels, step.view.levels] });
            }
            StepKind::Moment if self.bytes < BYTES_FOR_MOMENTS => {
                let title = self.words.moment(&step.view.map.moment);
                let mark = Some(self.text(&title));
                let scene = self.scene(step, &title, &step.view.map, &step.view);
                self.play.scenes.push(Scene { mark, ..scene });
            }
            StepKind::Moment => self.gap.uncounted = true,
        }
    }

    /// A drawer keeps the room that it once needed. Where much changes anyway, it can start afresh.
    fn forget_places(&mut self) {
        self.drawer = Drawer::new(self.words);
    }

    fn op(&mut self, step: &'a Step) {
        let line = |step: &Step| {
            let place = step.op?;
            Some((place.class, place.method, self.code.instruction(place)?.line))
        };
        let goes_on = self.previous.is_some_and(|before| {
            let is_forwards =
                before.op.zip(step.op).is_some_and(|(a, b)| a.instruction < b.instruction);
            before.thread == step.thread && line(before) == line(step) && is_forwards
        });
        let is_mid_line = goes_on && self.gap == Gap::default();
        let op = step.op.and_then(|place| self.code.describe(place)).unwrap_or_default();
        let title = self.words.list([self.words.thread(&step.thread), self.words.next_op(&op)]);
        let scene = self.scene(step, &title, &step.view.map, &step.view);
        let kind = if is_mid_line { SceneKind::Op } else { SceneKind::Line };
        self.play.scenes.push(Scene { kind, ..scene });
        self.previous = Some(step);
    }

    fn pause(&mut self, step: &Step, pause: &Pause) {
        let words = self.words;
        let first = (step.view.collections + 1).saturating_sub(pause.collections.len() as u64);
        let numbered = || (first..).zip(&pause.collections);
        let heading =
            |(number, it)| words.list([words.numbered_collection(number), words.collection(it)]);
        let headings: Vec<_> = numbered().map(heading).collect();
        let Some(title) = headings.last() else { return };
        let stages = phases::stages(pause, &step.view);
        for (index, stage) in stages.iter().enumerate() {
            let is_last = index + 1 == stages.len();
            self.notes.push(words.phase(stage.phase, index + 1, stages.len()));
            if is_last {
                for (heading, collection) in headings.iter().zip(&pause.collections) {
                    self.notes.extend((headings.len() > 1).then(|| heading.clone()));
                    self.notes.extend(words.collection_effects(collection, self.timings));
                }
                self.forget_places();
            }
            let mut scene = self.scene(step, title, &stage.map, stage.basis);
            scene.kept = stage.kept.iter().map(|name| self.text(name)).collect();
            if index == 0 {
                (scene.kind, scene.mark) = (SceneKind::Gc, Some(scene.title));
            }
            self.play.scenes.push(scene);
        }
        self.chart.mark_collection();
    }

    /// The last scene keeps the figure of the one before.
    fn end(&mut self, report: &Report, rest: Gap) {
        self.gap = self.gap.and(rest);
        self.notes.extend(text::ending(report, self.words));
        let last = self.play.scenes.last().cloned().unwrap_or_default();
        let title = self.text(&self.words.run_ends());
        let (notes, gap) = self.take_notes();
        let (output, kind) = (self.play.output.len(), SceneKind::Line);
        let column = self.chart.columns() - 1;
        let mark = Some(title);
        let scene = Scene { title, notes, gap, mark, kind, op: None, output, column, ..last };
        self.play.scenes.push(scene);
    }

    fn scene(&mut self, step: &Step, title: &str, map: &Map, basis: &View) -> Scene {
        let figure = self.drawer.draw(map);
        let (notes, gap) = self.take_notes();
        let scene = Scene {
            title: self.text(title),
            notes,
            gap,
            op: step.op.map(|place| (self.code.include(place), place.instruction)),
            size: (figure.width as u32, figure.height as u32),
            figure: self.runs(figure.shapes),
            holders: self.holders(map, basis),
            collections: basis.collections,
            output: self.play.output.len(),
            column: self.chart.add(basis.levels),
            levels: basis.levels.map(|it| self.text(&self.words.usage(it.used, it.capacity))),
            ..Scene::default()
        };
        self.bytes += SCENE_BYTES + 4 * scene.figure.len();
        scene
    }

    /// The last few notes since the scene before, and the words for what was left out.
    fn take_notes(&mut self) -> (Vec<usize>, Option<usize>) {
        let (mut notes, gap) = (take(&mut self.notes), take(&mut self.gap));
        if notes.len() > MOST_NOTES {
            let dropped = notes.len() - MOST_NOTES;
            notes.splice(..dropped, [self.words.more(dropped as u64)]);
        }
        self.play.left_out = self.play.left_out.and(gap);
        let gap = self.words.gap(gap).map(|words| self.text(&words));
        (notes.iter().map(|note| self.text(note)).collect(), gap)
    }

    fn holders(&mut self, map: &Map, basis: &View) -> usize {
        let mut pairs = Vec::new();
        for row in map.heap.iter().flat_map(|space| &space.rows) {
            let SpaceRow::Object(object) = row else { continue };
            let name = &object.label.name;
            let mut paths = basis.paths.iter();
            let path = paths.find(|it| it.links.last().is_some_and(|end| end.object.name == *name));
            let holder = match (path, object.reach) {
                (Some(path), _) => Some(self.words.kept_alive(path)),
                (None, Reach::Garbage) => Some(self.words.unreachable()),
                (None, reach) => self.words.reach(reach),
            };
            pairs.extend([self.text(name), self.text(&holder.unwrap_or_default())]);
        }
        let bytes = 4 * pairs.len();
        let (index, is_new) = self.play.holders.insert_full(pairs);
        self.bytes += if is_new { bytes } else { 0 };
        index
    }

    fn runs(&mut self, shapes: Vec<Shape>) -> Vec<usize> {
        let mut runs: Vec<usize> = Vec::new();
        for shape in shapes {
            let (index, is_new) = self.shapes.insert_full(shape);
            if is_new {
                let element = self.shapes[index].element();
                // In JSON its quotes and brackets are escaped.
                self.bytes += element.len() * 4 / 3;
                self.play.shapes.push(element);
            }
            match runs.as_mut_slice() {
                [.., start, length] if *start + *length == index => *length += 1,
                _ => runs.extend([index, 1]),
            }
        }
        runs
    }

    fn text(&mut self, text: &str) -> usize {
        let (index, is_new) = self.play.texts.insert_full(printable(text).into_owned());
        self.bytes += if is_new { text.len() } else { 0 };
        index
    }
}
