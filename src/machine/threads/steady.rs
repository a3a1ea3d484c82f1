//! Noticing that a program will go round for ever with nothing to show for it, so that it need not
//! spend the whole budget.

use rustc_hash::FxHashSet;

use super::State;
use crate::machine::Machine;
use crate::machine::frames::Frame;
use crate::program::{Code, Op, Target};
use crate::report::collection::Collection;

/// A stretch of the run lasts for so many collections, and for one of so many parts of the budget.
const STRETCH_COLLECTIONS: u64 = 25;
const PARTS_OF_BUDGET: u64 = 20;

/// The least and the most that the collections of a stretch have left of the heap, of native memory
/// and of the threads. Peaks alone would miss a leak below an earlier one.
type Extremes = [(u64, u64); 3];

#[derive(Default)]
struct Stretch {
    /// The work that had been done at its start.
    start: u64,
    collections: u64,
    extremes: Option<Extremes>,
    /// A leak can take the place of a soft cache, while the heap stays as full as it was.
    has_cleared_soft_references: bool,
}

#[derive(Default)]
pub struct Steadiness {
    before: Option<Extremes>,
    now: Stretch,
}

impl Machine {
    pub(in crate::machine) fn note_extremes(&mut self, collection: &Collection) {
        let native = self.memory.native_used() + collection.after.metadata.used;
        let left = [collection.after.used(), native, self.threads.alive.len() as u64];
        let stretch = &mut self.steadiness.now;
        let extremes = stretch.extremes.get_or_insert(left.map(|it| (it, it)));
        for ((least, most), left) in extremes.iter_mut().zip(left) {
            (*least, *most) = (left.min(*least), left.max(*most));
        }
        stretch.collections += 1;
        stretch.has_cleared_soft_references |= collection.references.soft > 0;
    }

    pub(super) fn is_going_nowhere(&mut self) -> bool {
        let (Steadiness { before, now }, spent) = (&mut self.steadiness, self.clock.spent());
        if now.collections < STRETCH_COLLECTIONS
            || spent - now.start < self.options.budget / PARTS_OF_BUDGET
        {
            return false;
        }
        let ended = std::mem::replace(now, Stretch { start: spent, ..Stretch::default() });
        std::mem::replace(before, ended.extremes) == ended.extremes
            && !ended.has_cleared_soft_references
            && self.settings.at.is_empty()
            && self.all_threads_loop_for_ever()
    }

    fn all_threads_loop_for_ever(&self) -> bool {
        let mut looping = Vec::new();
        for (id, _) in self.threads.iter().filter(|(_, thread)| thread.state != State::Ended) {
            let own = self.frames(id).filter(|frame| self.method(frame.method).is_programs);
            let own: Vec<Frame> = own.collect();
            match own.iter().find(|&&frame| self.loops_for_ever(frame)) {
                Some(frame) => looping.push(&self.method(frame.method).definition),
                None if own.is_empty() => {}
                None => return false,
            }
        }
        // Any other method may be called from one of the loops.
        let others = self
            .program
            .methods()
            .filter(|&method| !looping.iter().any(|it| std::rc::Rc::ptr_eq(it, method)));
        let mut instructions = others.flat_map(|it| &it.code).flat_map(|code| &code.instructions);
        !looping.is_empty() && !instructions.any(|it| may_end_or_tell(&it.op))
    }

    /// Whether all that the frame can come to leads back to where it is.
    fn loops_for_ever(&self, frame: Frame) -> bool {
        let Some(code) = &self.method(frame.method).definition.code else { return false };
        let mut steps = Vec::new();
        let ahead = spread(frame.index, |from| {
            let next: Vec<Target> = successors(code, from).collect();
            steps.extend(next.iter().map(|&to| (to, from)));
            next
        });
        steps.sort_unstable();
        let behind = spread(frame.index, |to| {
            let from_first = &steps[steps.partition_point(|step| step.0 < to)..];
            from_first.iter().take_while(|step| step.0 == to).map(|step| step.1).collect()
        });
        let goes_on = |&index: &Target| {
            let op = &code.instructions[index as usize].op;
            behind.contains(&index) && !matches!(op, Op::Return(_)) && !may_end_or_tell(op)
        };
        ahead.iter().all(goes_on)
    }
}

fn successors(code: &Code, index: Target) -> impl Iterator<Item = Target> {
    let op = &code.instructions[index as usize].op;
    let handlers = code.handlers.iter().filter(move |handler| handler.covers.contains(&index));
    let next = op.falls_through().then_some(index + 1);
    op.targets().chain(next).chain(handlers.map(|handler| handler.target))
}

/// All that can be reached from `start`.
fn spread(start: Target, mut neighbours: impl FnMut(Target) -> Vec<Target>) -> FxHashSet<Target> {
    let (mut seen, mut stack) = (FxHashSet::default(), vec![start]);
    while let Some(index) = stack.pop() {
        if seen.insert(index) {
            stack.extend(neighbours(index));
        }
    }
    seen
}

fn may_end_or_tell(op: &Op) -> bool {
    match op {
        Op::Throw | Op::Directive(_) => true,
        Op::Invoke(_, method) => matches!(&*method.name, "exit" | "halt"),
        _ => false,
    }
}
