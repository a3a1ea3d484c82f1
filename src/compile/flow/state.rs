//! What is known at one point of a method, and the jumps that carry it elsewhere.

use smallvec::SmallVec;

use super::Flow;
use crate::compile::typed::JumpTarget;
use crate::diagnostic::Span;

/// A set of variables, by their numbers.
#[derive(Clone, Default)]
pub struct Bits(SmallVec<[u64; 2]>);

impl Bits {
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub fn set(&mut self, index: usize, is_member: bool) {
        self.grow(index / 64 + 1);
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_member) << (index % 64);
    }

    pub fn add_all(&mut self, other: &Bits) {
        self.grow(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn keep_only(&mut self, other: &Bits) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    fn grow(&mut self, words: usize) {
        self.0.resize(self.0.len().max(words), 0);
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Never,
    /// Reported as unreachable. What follows is not reported again, nor a missing `return`.
    Excused,
    Maybe,
}

/// The default is the state of a point that no path leads to, where nothing can go wrong.
#[derive(Clone, Default)]
pub struct State {
    pub reach: Reach,
    /// The variables that some path to here leaves without a value.
    pub maybe_unset: Bits,
    /// The variables that some path to here gives a value.
    pub maybe_set: Bits,
}

impl State {
    /// Takes in the paths of `other`.
    pub fn join(&mut self, other: &State) {
        self.reach = self.reach.max(other.reach);
        self.maybe_unset.add_all(&other.maybe_unset);
        self.maybe_set.add_all(&other.maybe_set);
    }

    /// Goes on through code, such as a `finally` block, that was followed apart and ended in `end`.
    pub fn pass_through(&mut self, end: &State) {
        if end.reach == Reach::Never || self.reach == Reach::Never {
            *self = State::default();
        } else {
            self.maybe_unset.keep_only(&end.maybe_unset);
            self.maybe_set.add_all(&end.maybe_set);
        }
    }

    /// The state on a branch that a constant rules out. Java still counts it as reachable.
    pub fn ruled_out(&self) -> State {
        State { reach: self.reach, ..State::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Break(JumpTarget),
    Continue(JumpTarget),
    /// With the truth of the value. A value that is not a boolean makes one exit of each.
    Yield(JumpTarget, bool),
    Return,
}

pub struct Exit {
    pub jump: Jump,
    pub state: State,
    pub span: Span,
}

impl Flow {
    /// Ends the path at the statement `span`.
    pub(super) fn stop(&mut self, span: Span) -> State {
        self.dead_end = Some(span);
        std::mem::take(&mut self.state)
    }

    pub(super) fn jump(&mut self, jump: Jump, span: Span) {
        let state = self.stop(span);
        self.exits.push(Exit { jump, state, span });
    }

    /// Takes in the paths that came here by `jump`, among the exits from number `first` on.
    pub(super) fn land(&mut self, jump: Jump, first: usize) {
        for exit in self.exits.extract_if(first.., |exit| exit.jump == jump) {
            self.state.join(&exit.state);
        }
    }
}
