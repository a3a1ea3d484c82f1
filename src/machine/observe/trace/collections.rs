//! The phases of collections. The collector stops at each, and the heap is mapped as it then is,
//! so nothing here knows when or how any collector works.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::Recording;
use super::subjects::Rows;
use crate::machine::observe::Observer;
use crate::machine::observe::analysis::Survey;
use crate::machine::observe::select::Selection;
use crate::memory::{self, Ref};
use crate::report::map::SpaceRow;
use crate::report::trace::{Phase, Reading, Sample, Stage, State, StepKind};
use crate::report::{Collection, Event, Moment};

/// After these, only a collection whose number is a power of two, and a few that mark.
const FIRST_COLLECTIONS: u64 = 24;
const LATER_MARKINGS: u32 = 8;
/// Maps cost the host in proportion to the heap. After this much work, in instructions, only those
/// few get steps; and after the second amount, none.
const WORK: u64 = 1_200_000_000;
const MARKING_WORK: u64 = 1_600_000_000;
const MOST_SAMPLES: usize = 512;

#[derive(Default)]
pub struct Collections {
    count: u64,
    later_markings: u32,
    work: u64,
    current: Option<Running>,
    /// Those that wait for their records, which are final only when the pause is over.
    ended: VecDeque<Ended>,
    /// What happened during the pause, and is told after it.
    held_back: Vec<Event>,
    /// Only every so-manieth collection without a step gives a sample.
    sample_shift: u32,
    unshown: u64,
}

struct Running {
    before: Reading,
    /// Empty if the collection gets no step.
    stages: Vec<Stage>,
    /// The heap before the collector has traced it.
    untraced: Option<Untraced>,
}

struct Untraced {
    state: Arc<State>,
    members: Vec<Member>,
}

/// An object on show, with the index of its subject and with its address.
type Member = (Ref, u32, u64);

enum Ended {
    Shown(Vec<Stage>, Box<State>),
    Sampled(Box<[Reading; 2]>),
}

impl Observer {
    /// Classes are unloaded early for the sake of a phase's map. The timeline is spared that.
    pub(in crate::machine::observe) fn push_after_pause(&mut self, event: Event) {
        match self.recorder.as_mut().map(|recorder| &mut recorder.collections) {
            Some(it) if it.current.is_some() || !it.ended.is_empty() => it.held_back.push(event),
            _ => self.timeline.push(event),
        }
    }
}

impl Recording<'_> {
    pub(super) fn phase(&mut self, phase: memory::Phase) {
        match phase {
            memory::Phase::Begun => {
                self.end_collection();
                self.begin_collection();
            }
            memory::Phase::Copied => self.copied(),
            memory::Phase::Marked => self.marked(),
            memory::Phase::Ended => self.end_collection(),
        }
        self.recorder.collections.work += self.work();
    }

    pub(super) fn collection(&mut self, collection: &Collection) {
        self.end_collection();
        match self.recorder.collections.ended.pop_front() {
            Some(Ended::Shown(stages, after)) => {
                self.add_step(StepKind::Collection(Box::new(collection.clone()), stages), *after);
            }
            Some(Ended::Sampled(readings)) => self.sample(*readings),
            None => self.recorder.gap.collections += 1,
        }
        let collections = &mut self.recorder.collections;
        if collections.ended.is_empty() {
            collections.held_back.drain(..).for_each(|event| self.timeline.push(event));
        }
    }

    fn begin_collection(&mut self) {
        let before = self.recorder.meter.read(self.view);
        self.recorder.meter.is_collecting = true;
        let collections = &mut self.recorder.collections;
        collections.count += 1;
        let is_early =
            collections.count <= FIRST_COLLECTIONS || collections.count.is_power_of_two();
        let untraced = (is_early && collections.work < WORK).then(|| self.untraced());
        let stop = untraced.iter().map(|it| stage(Phase::Stop, &it.state, Vec::new())).collect();
        self.recorder.collections.current = Some(Running { before, stages: stop, untraced });
    }

    fn untraced(&mut self) -> Untraced {
        let (view, survey) = (self.view, self.view.survey());
        let selection = view.select(Moment::Step, &survey);
        let members = self.members(&selection, &survey);
        Untraced { state: Arc::new(self.state_of(&selection, &survey)), members }
    }

    fn members(&self, selection: &Selection, survey: &Survey) -> Vec<Member> {
        let member = |(subject, object)| (object, subject as u32, self.view.memory.address(object));
        Rows::new(self.view, selection, survey).members().map(member).collect()
    }

    fn copied(&mut self) {
        let untraced = self.recorder.collections.current.as_mut().and_then(|it| it.untraced.take());
        let Some(Untraced { state, members }) = untraced else { return };
        let memory = &self.view.memory;
        let mut is_kept = self.view.memory.per_object::<bool>();
        for &(object, _, address) in &members {
            is_kept.set(object, memory.is_marked(object) || memory.address(object) != address);
        }
        let kept = subjects_with(&members, |object| is_kept.get(object));
        let survey = self.view.survey();
        let mut selection = self.view.select(Moment::Step, &survey);
        // Where a survivor lay is no free room yet.
        let is_hole = |row: &SpaceRow| matches!(row, SpaceRow::Holes { .. });
        for (space, before) in selection.map.heap.iter_mut().zip(&state.map.heap) {
            if !before.rows.iter().any(is_hole) {
                space.rows.retain(|row| !is_hole(row));
            }
        }
        let copies = subjects_with(&self.members(&selection, &survey), |it| is_kept.get(it));
        let copied = Arc::new(self.state_of(&selection, &survey));
        self.add_stages([stage(Phase::Find, &state, kept), stage(Phase::Copy, &copied, copies)]);
    }

    fn marked(&mut self) {
        let collections = &mut self.recorder.collections;
        let Some(running) = &mut collections.current else { return };
        let is_later = running.stages.is_empty()
            && collections.later_markings < LATER_MARKINGS
            && collections.work < MARKING_WORK;
        collections.later_markings += u32::from(is_later);
        // Marking moves nothing, so it isn't too late for a map.
        let untraced = running.untraced.take().or_else(|| is_later.then(|| self.untraced()));
        let Some(Untraced { state, members }) = untraced else { return };
        let memory = &self.view.memory;
        let stages = [(Phase::Mark, true), (Phase::Condemn, false)].map(|(phase, marked)| {
            stage(phase, &state, subjects_with(&members, |it| memory.is_marked(it) == marked))
        });
        self.add_stages(stages);
    }

    fn end_collection(&mut self) {
        let Some(Running { before, stages, .. }) = self.recorder.collections.current.take() else {
            return;
        };
        let ended = match stages.is_empty() {
            true => Ended::Sampled(Box::new([before, self.recorder.meter.read(self.view)])),
            false => Ended::Shown(stages, Box::new(self.state(Moment::Step))),
        };
        self.recorder.meter.is_collecting = false;
        self.recorder.collections.ended.push_back(ended);
    }

    fn add_stages(&mut self, stages: [Stage; 2]) {
        if let Some(running) = &mut self.recorder.collections.current {
            running.stages.extend(stages);
        }
    }

    fn sample(&mut self, readings: [Reading; 2]) {
        let recorder = &mut *self.recorder;
        let (collections, samples) = (&mut recorder.collections, &mut recorder.trace.samples);
        recorder.gap.collections += 1;
        collections.unshown += 1;
        if collections.unshown.trailing_zeros() < collections.sample_shift {
            return;
        }
        samples.push(Sample { after_steps: recorder.trace.steps.len(), readings });
        if samples.len() == MOST_SAMPLES {
            *samples = samples.iter().skip(1).step_by(2).copied().collect();
            collections.sample_shift += 1;
        }
    }
}

fn stage(phase: Phase, state: &Arc<State>, outlined: Vec<usize>) -> Stage {
    Stage { phase, state: state.clone(), outlined }
}

/// The subjects that have a member which passes the test.
fn subjects_with(members: &[Member], test: impl Fn(Ref) -> bool) -> Vec<usize> {
    let mut subjects = BTreeSet::new();
    subjects.extend(members.iter().filter(|it| test(it.0)).map(|it| it.1 as usize));
    subjects.into_iter().collect()
}
