//! Turns the trace and the events around it into scenes, each of which is one state of the page.

use std::mem::take;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::chart::Chart;
use super::code::Code;
use super::figures::Figures;
use super::panel::{self, Panel, Time};
use crate::program::{Directive, Op};
use crate::render::words::Language;
use crate::render::{printable, printable_lines, text};
use crate::report::trace::{Gap, Hold, Phase, Stage, State, Step, StepKind, Trace};
use crate::report::{ClassStep, Collection, Ending, Event, Handling, Report, Stream};

/// What a page may take: its size, and the work of drawing its figures.
const MOST_BYTES: usize = 4_500_000;
const MOST_WORK: usize = 60_000_000;
/// About what a scene takes, beyond its texts and shapes.
const SCENE_BYTES: usize = 200;
const MOST_NOTES: usize = 16;
/// Of the objects that only a dead old one keeps alive, a phase names so many.
const MOST_SPARED: usize = 3;

/// How much of its size or of its work, in percent, a page may have used and still take a step.
#[derive(Clone, Copy)]
enum Worth {
    MidLine = 45,
    LineAgain = 58,
    Collection = 88,
    /// A line's first run, a result, a snapshot or an error.
    News = 100,
}

#[derive(Serialize)]
pub struct Play<'a> {
    scenes: Vec<Scene>,
    #[serde(flatten)]
    figures: Figures,
    #[serde(flatten)]
    panel: Panel<'a>,
    /// Each piece with whether it went to standard error.
    output: Vec<(bool, String)>,
    #[serde(skip)]
    pub left_out: Gap,
    #[serde(skip)]
    pub failures: Vec<Failure>,
}

/// Something that went wrong, for the page's header.
pub struct Failure {
    pub text: String,
    /// The index of the scene that tells it.
    pub scene: usize,
}

/// Its words are places in the page's texts.
#[derive(Default, Serialize)]
struct Scene {
    title: usize,
    /// Each with whether it tells of a failure.
    notes: Vec<(usize, bool)>,
    /// What was left out before it.
    gap: Option<usize>,
    /// Its name in the list of places to go to.
    mark: Option<usize>,
    kind: SceneKind,
    /// A method of the page, and one of its ops.
    op: Option<(usize, usize)>,
    figures: Vec<usize>,
    kept: Vec<usize>,
    dead: Vec<usize>,
    subjects: usize,
    time: Time,
    /// How many pieces of output there are by then.
    output: usize,
    x: u64,
    allocated: usize,
    levels: Vec<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum SceneKind {
    /// Stepping by line passes over it.
    Op,
    #[default]
    Line,
    /// The first phase of a collection.
    Gc,
}

struct Director<'a, 'c> {
    play: Play<'a>,
    report: &'a Report,
    chart: &'a Chart,
    code: &'c mut Code<'a>,
    words: Language,
    /// These wait for the next scene.
    notes: Vec<(String, bool)>,
    gap: Gap,
    /// Whether stepping by line has to stop at the next scene.
    has_news: bool,
    /// The notes of scenes that stepping by line passes over. The next that it stops at has them too.
    passed_over: Vec<(usize, bool)>,
    /// Whether the last scene is an `expect` or an `ask` whose result is still to come.
    awaits_result: bool,
    previous: Option<&'a Step>,
    /// By class, method and number.
    lines_run: FxHashSet<(usize, usize, u32)>,
}

pub fn play<'a>(
    report: &'a Report,
    trace: &'a Trace,
    chart: &'a Chart,
    code: &mut Code<'a>,
    words: Language,
) -> Play<'a> {
    let play = Play {
        scenes: Vec::new(),
        figures: Figures::new(words),
        panel: Panel::new(trace, words),
        output: Vec::new(),
        left_out: Gap::default(),
        failures: Vec::new(),
    };
    let mut director = Director {
        play,
        report,
        chart,
        code,
        words,
        notes: Vec::new(),
        gap: Gap::default(),
        has_news: false,
        passed_over: Vec::new(),
        awaits_result: false,
        previous: None,
        lines_run: FxHashSet::default(),
    };
    for event in &report.events {
        match event {
            Event::Step { index } => director.step(&trace.steps[*index]),
            other => director.event(other),
        }
    }
    director.end(trace.steps.last());
    director.play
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
                let note = words.about(&words.class(&event.class), &words.class_step(event.step));
                self.notes.push((note, false));
            }
            Event::Interned { string } => self.notes.push((words.met_jvms_string(string), false)),
            Event::Placed(placed) => self.notes.push((words.placed(placed), false)),
            Event::Thrown(thrown) => {
                let why = thrown.exhaustion.iter().flat_map(|it| words.exhaustion(it)).collect();
                self.awaits_result = false;
                self.result(words.thrown(thrown), why, thrown.handling == Handling::Uncaught);
            }
            Event::Expectation(expectation) => {
                let sides = expectation.sides.iter().map(|it| text::binding(&it.text, &it.value));
                let details = sides.chain(expectation.threw.clone()).collect();
                self.result(words.expectation(expectation), details, !expectation.held);
            }
            Event::Question(question) => {
                let answer = words.about(&question.question, &words.answer(&question.answer));
                self.result(answer, Vec::new(), false);
            }
            _ => {}
        }
    }

    fn print(&mut self, is_error: bool, text: &str) {
        self.play.output.push((is_error, printable_lines(text)));
    }

    /// A result stands at the line that asked for it, or else at the next step.
    fn result(&mut self, heading: String, details: Vec<String>, is_failure: bool) {
        let Play { scenes, panel, failures, .. } = &mut self.play;
        let is_awaited = take(&mut self.awaits_result);
        if is_failure {
            let scene = scenes.len() - usize::from(is_awaited);
            failures.push(Failure { text: printable(&heading).into_owned(), scene });
        }
        let notes =
            [(heading, is_failure)].into_iter().chain(details.into_iter().map(|it| (it, false)));
        match scenes.last_mut().filter(|_| is_awaited) {
            Some(scene) => scene.notes.extend(notes.map(|(it, fails)| (panel.text(&it), fails))),
            None => {
                self.notes.extend(notes);
                self.has_news = true;
            }
        }
    }

    fn step(&mut self, step: &'a Step) {
        self.awaits_result = false;
        self.gap = self.gap.and(step.gap);
        if step.gap != Gap::default() {
            self.play.figures.forget_places();
        }
        match &step.kind {
            StepKind::Op => self.op(step),
            StepKind::Collection(collection, stages) if self.affords(Worth::Collection) => {
                self.collection(step, collection, stages);
            }
            StepKind::Collection(..) => self.gap.collections += 1,
            StepKind::Moment if self.affords(Worth::News) => {
                let title = self.words.moment(&step.state.map.moment);
                let scene = self.scene(step, &title, &step.state, SceneKind::Line);
                self.play.scenes.push(Scene { mark: Some(scene.title), ..scene });
            }
            StepKind::Moment => self.gap.uncounted = true,
            StepKind::End => {}
        }
    }

    fn affords(&self, worth: Worth) -> bool {
        let Play { scenes, figures, panel, .. } = &self.play;
        let bytes = SCENE_BYTES * scenes.len() + figures.bytes + panel.bytes;
        (bytes / (MOST_BYTES / 100)).max(figures.work() / (MOST_WORK / 100)) < worth as usize
    }

    fn op(&mut self, step: &'a Step) {
        let instruction = |step: &Step| self.code.instruction(step.op?);
        let line = |step: &Step| Some((step.op?.class, step.op?.method, instruction(step)?.line));
        let goes_on = self.previous.is_some_and(|before| {
            let is_forwards =
                before.op.zip(step.op).is_some_and(|(a, b)| a.instruction < b.instruction);
            before.thread == step.thread && line(before) == line(step) && is_forwards
        });
        let is_claim = instruction(step).is_some_and(|it| match &it.op {
            Op::Directive(it) => matches!(**it, Directive::Expect { .. } | Directive::Ask { .. }),
            _ => false,
        });
        let is_mid_line = goes_on && step.gap == Gap::default() && !self.has_news && !is_claim;
        let is_first_run = line(step).is_some_and(|it| self.lines_run.insert(it));
        self.previous = Some(step);
        let worth = match () {
            _ if is_first_run || self.has_news => Worth::News,
            _ if is_mid_line => Worth::MidLine,
            _ => Worth::LineAgain,
        };
        if !self.affords(worth) {
            self.gap.ops += 1;
            return;
        }
        let op = step.op.and_then(|place| self.code.describe(place)).unwrap_or_default();
        let title = self.words.list([self.words.thread(&step.thread), self.words.next_op(&op)]);
        let kind = if is_mid_line { SceneKind::Op } else { SceneKind::Line };
        let scene = self.scene(step, &title, &step.state, kind);
        self.play.scenes.push(scene);
        self.awaits_result = is_claim;
    }

    fn collection(&mut self, step: &Step, collection: &Collection, stages: &[Stage]) {
        let (words, number, count) = (self.words, step.state.collections, stages.len() + 1);
        let title = words.list([words.numbered_collection(number), words.collection(collection)]);
        let first = self.play.scenes.len();
        for (index, Stage { phase, state, outlined }) in stages.iter().enumerate() {
            let subjects = || outlined.iter().map(|&it| &state.subjects[it]);
            self.notes
                .push((words.phase(index + 1, count, &words.stage(*phase, collection)), false));
            let spared = subjects().filter_map(|subject| match &subject.hold {
                Hold::DeadOld(holder) if *phase == Phase::Find => Some(
                    words
                        .about(&panel::name(state, subject), &words.held_by_dead_old(&holder.name)),
                ),
                _ => None,
            });
            self.notes.extend(spared.take(MOST_SPARED).map(|note| (note, false)));

            let mut scene = self.scene(step, &title, state, SceneKind::Line);
            let names =
                subjects().map(|it| self.play.panel.text(&panel::name(state, it))).collect();
            *(if *phase == Phase::Condemn { &mut scene.dead } else { &mut scene.kept }) = names;
            scene.time = match phase {
                Phase::Copy => panel::time_of_copying(number),
                _ => panel::time_after(number.saturating_sub(1)),
            };
            self.play.scenes.push(scene);
        }

        self.notes.push((words.phase(count, count, &words.last_stage(collection)), false));
        let effects = words.collection_effects(collection, self.report.setup.timings);
        self.notes.extend(effects.into_iter().map(|effect| (effect, false)));
        self.play.figures.forget_places();
        let last = self.scene(step, &title, &step.state, SceneKind::Line);
        self.play.scenes.push(last);
        let first = &mut self.play.scenes[first];
        (first.kind, first.mark) = (SceneKind::Gc, Some(first.title));
    }

    /// A JVM that didn't start has no last step.
    fn end(&mut self, last: Option<&Step>) {
        let (report, words) = (self.report, self.words);
        for unreached in &report.unreached {
            self.result(words.never_reached(&unreached.text), Vec::new(), true);
        }
        let mut lines = text::ending(report, words);
        if let Ending::Refused { message, .. } = &report.ending {
            lines.push(message.clone());
        }
        let is_fine = matches!(
            report.ending,
            Ending::Finished | Ending::Exited | Ending::Stopped { declared: true, .. }
        );
        if !lines.is_empty() {
            self.result(lines.remove(0), lines, !is_fine);
        }
        self.play.figures.forget_places();
        let scene = match last {
            Some(step) => self.scene(step, &words.run_ends(), &step.state, SceneKind::Line),
            None => self.bare_scene(&words.run_ends(), SceneKind::Line),
        };
        self.play.scenes.push(Scene { mark: Some(scene.title), ..scene });
        for Failure { text, scene } in &self.play.failures {
            self.play.scenes[*scene].mark.get_or_insert_with(|| self.play.panel.text(text));
        }
    }

    fn scene(&mut self, step: &Step, title: &str, state: &State, kind: SceneKind) -> Scene {
        let bare = self.bare_scene(title, kind);
        let (Play { figures, panel, .. }, words) = (&mut self.play, self.words);
        let levels = self.chart.strips.iter().map(|it| state.reading.levels[it.gauge as usize]);
        Scene {
            op: step.op.map(|place| (self.code.include(place), place.instruction)),
            figures: figures.draw(&state.map),
            subjects: panel.subjects(state),
            time: panel::time_after(state.collections),
            x: self.chart.x(state.reading.allocated),
            allocated: panel.text(&words.allocated(state.reading.allocated, self.chart.allocated)),
            levels: levels.map(|it| panel.text(&words.usage(it.used, it.capacity))).collect(),
            ..bare
        }
    }

    /// Takes the last few notes since the scene before, and what was left out.
    fn bare_scene(&mut self, title: &str, kind: SceneKind) -> Scene {
        let (gap, panel) = (take(&mut self.gap), &mut self.play.panel);
        let mut notes: Vec<_> =
            self.notes.drain(..).map(|(it, fails)| (panel.text(&it), fails)).collect();
        if kind == SceneKind::Op {
            self.passed_over.extend(&notes);
        } else {
            notes.splice(..0, take(&mut self.passed_over));
        }
        let surplus = notes.len().saturating_sub(MOST_NOTES);
        let dropped = notes.extract_if(..surplus, |&mut (_, fails)| !fails).count();
        if dropped > 0 {
            notes.insert(0, (panel.text(&self.words.more(dropped as u64)), false));
        }
        self.has_news = false;
        self.play.left_out = self.play.left_out.and(gap);
        let (title, gap) = (panel.text(title), self.words.gap(gap).map(|it| panel.text(&it)));
        Scene { title, notes, gap, kind, output: self.play.output.len(), ..Scene::default() }
    }
}
