//! Which claims a run never came to, and what kept it from each.

use rustc_hash::{FxHashMap, FxHashSet};

use super::View;
use crate::diagnostic::Span;
use crate::machine::directives::{DIRECTIVES, is_expect_throws};
use crate::machine::frames::Position;
use crate::machine::threads::{State, ThreadId};
use crate::memory::Ref;
use crate::program::{Code, Directive, Handler, Instruction, Method, Op, Target};
use crate::report::{ClaimKind, Ending, Halt, Obstacle, Unreached};

#[derive(Default)]
pub struct Progress {
    /// A program without claims pays nothing for them.
    pub has_claims: bool,
    pub reached: FxHashSet<Span>,
    /// The first throwable that took a thread past each claim.
    skipped: FxHashMap<Span, Obstacle>,
    /// Where a throwable has been, and the handler that it found there.
    unwound: FxHashSet<(Position, Option<Target>)>,
}

impl Progress {
    pub fn find_claims(&mut self, view: View<'_>) {
        self.has_claims = view.claim_sites().next().is_some();
    }

    /// Notes the claims that a throwable takes the current frame past.
    pub fn blame(&mut self, view: View<'_>, throwable: Ref) {
        let position = Position(view.stack().pc);
        let site = view.code.site(position.0);
        let (method, from) = (site.method, site.index);
        if !view.method(method).is_programs {
            return;
        }
        let mut handlers = view.handlers(method, from, view.class_of(throwable));
        let lands = handlers.find(|(_, it)| !it.rethrows).map(|(_, it)| it.target);
        if !self.unwound.insert((position, lands)) {
            return;
        }
        let Some(code) = &view.method(method).definition.code else { return };
        let still_ahead = lands.map(|handler| claims_ahead(code, handler)).unwrap_or_default();
        let obstacle = Obstacle::Threw {
            thread: view.thread_name(view.threads.current_id()),
            throwable: view.throwable_text(throwable),
            at: code.instructions[from as usize].span,
        };
        for &span in claims_ahead(code, from).difference(&still_ahead) {
            self.skipped.entry(span).or_insert_with(|| obstacle.clone());
        }
    }

    /// The claims that would otherwise pass by never running.
    pub fn unreached(&self, view: View<'_>, ending: &Ending) -> Vec<Unreached> {
        let Progress { has_claims, reached, skipped, .. } = self;
        if !has_claims || matches!(ending, Ending::Refused { .. }) {
            return Vec::new();
        }
        let (halted, mut seen) = (self.halted_before(view, ending), FxHashSet::default());
        let unreached = view.claim_sites().filter_map(|(method, span, kind, text)| {
            let obstacle = match halted.get(&span) {
                Some(inside @ Obstacle::Unfinished { .. }) => inside.clone(),
                _ if reached.contains(&span) => return None,
                ahead => match ahead.or(skipped.get(&span)) {
                    Some(obstacle) => obstacle.clone(),
                    None if view.has_run(method) => Obstacle::NotTaken,
                    None => Obstacle::NeverCalled,
                },
            };
            seen.insert(span).then(|| Unreached { text: text.to_owned(), kind, obstacle, span })
        });
        unreached.collect()
    }

    /// The claims that threads were inside of, or on their way to, when the run ended.
    fn halted_before(&self, view: View<'_>, ending: &Ending) -> FxHashMap<Span, Obstacle> {
        let (mut halted, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for (id, _) in view.threads.iter() {
            let frames = view.frames(id).filter(|it| view.method(it.method).is_programs);
            for frame in frames.filter(|frame| seen.insert(frame.position)) {
                let method = &view.method(frame.method).definition;
                let Some(code) = &method.code else { continue };
                let (thread, halt) = (view.thread_name(id), view.halt_of(id, ending));
                let at = code.instructions[frame.index as usize].span;
                for span in claims_ahead(code, frame.index) {
                    let thread = thread.clone();
                    halted.entry(span).or_insert(Obstacle::Halted { thread, halt, at });
                }
                let is_around = |it: &&Handler| {
                    it.covers.contains(&frame.index) && is_expect_throws(method, it.target)
                };
                for block in code.handlers.iter().filter(is_around) {
                    let span = code.instructions[block.target as usize + 2].span;
                    // A loop that is cut off has to be cut off somewhere.
                    let is_cut_off = matches!(halt, Halt::Stopped | Halt::Outlived)
                        && self.reached.contains(&span);
                    if !is_cut_off {
                        let thread = thread.clone();
                        halted.insert(span, Obstacle::Unfinished { thread, halt, at });
                    }
                }
            }
        }
        halted
    }
}

impl View<'_> {
    fn halt_of(&self, thread: ThreadId, ending: &Ending) -> Halt {
        match ending {
            _ if self.threads[thread].state == State::Paused => Halt::Paused,
            Ending::Deadlock { .. } => Halt::Deadlock,
            Ending::Exited => Halt::Exit,
            Ending::Stopped { .. } => Halt::Stopped,
            _ => Halt::Outlived,
        }
    }

    /// A method is lowered when it is first called.
    fn has_run(&self, method: &Method) -> bool {
        self.classes.lowered_methods().any(|it| std::ptr::eq(it, method))
    }

    fn claim_sites(&self) -> impl Iterator<Item = (&Method, Span, ClaimKind, &str)> {
        self.program.methods().flat_map(|method| {
            let instructions = method.code.iter().flat_map(|code| &code.instructions);
            instructions.filter_map(move |it| {
                claim(it).map(|(kind, text)| (&**method, it.span, kind, text))
            })
        })
    }
}

fn claim(instruction: &Instruction) -> Option<(ClaimKind, &str)> {
    match &instruction.op {
        Op::Directive(directive) => match &**directive {
            Directive::Expect { text, .. } => Some((ClaimKind::Expect, text)),
            Directive::Ask { question, .. } => Some((ClaimKind::Ask, question)),
            _ => None,
        },
        Op::Invoke(_, called)
            if &*called.class == DIRECTIVES
                && matches!(&*called.name, "thrown" | "nothingThrown") =>
        {
            Some((ClaimKind::Expect, "throws …"))
        }
        _ => None,
    }
}

/// The claims that a frame can come to once the instruction at `start` has completed.
fn claims_ahead(code: &Code, start: Target) -> FxHashSet<Span> {
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![start]);
    while let Some(index) = waiting.pop() {
        if let Some(Instruction { op, .. }) = code.instructions.get(index as usize)
            && seen.insert(index)
        {
            // What a `throw` skips is what stands after it.
            let goes_on = op.falls_through() || (index == start && *op == Op::Throw);
            waiting.extend(op.targets().chain(goes_on.then_some(index + 1)));
        }
    }
    let instructions = seen.into_iter().map(|index| &code.instructions[index as usize]);
    instructions.filter(|it| claim(it).is_some()).map(|it| it.span).collect()
}
