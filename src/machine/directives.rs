//! Carries out a spec's directives.

use super::code::Slot;
use super::code::slots::parameter_kinds;
use super::frames::Position;
use super::natives::{Args, Native, Outcome, lang};
use super::threads::{Role, State, Task};
use super::{Machine, Stop, Variation};
use crate::memory::{Memory, Ref};
use crate::program::{self, Constant, Op, Target};
use crate::report::collection::Cause;

pub const DIRECTIVES: &str = "jmem/Directives";

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "minorGc" => |machine, _| match machine.options.variation {
            Some(Variation::FilledEden) => machine.gc_directive(Memory::collect_filled_eden),
            _ => machine.gc_directive(Memory::collect_minor),
        },
        "fullGc" => |machine, _| match machine.options.variation {
            Some(Variation::NoForcedCollection) => Ok(().into()),
            _ => machine.gc_directive(|it, roots| it.collect_full(Cause::Directive, roots)),
        },
        "pause" => |machine, _| machine.block_once(State::Paused, None).map(Into::into),
        "resume" => resume,
        "thrown" => |machine, arguments| machine.check_thrown(Some(arguments.reference(0))),
        "nothingThrown" => |machine, _| machine.check_thrown(None),
        _ => return None,
    })
}

/// Whether the handler at `target` is that of an `expect throws` block.
pub fn is_expect_throws(method: &program::Method, target: Target) -> bool {
    let call = method.code.as_ref().and_then(|code| code.instructions.get(target as usize + 2));
    matches!(call.map(|it| &it.op), Some(Op::Invoke(_, called))
        if &*called.class == DIRECTIVES && &*called.name == "thrown")
}

fn resume(machine: &mut Machine, _: &Args) -> Outcome {
    let (_, [name]) = machine.directive_literals();
    let named = machine.threads.iter().filter(|&(id, _)| machine.thread_name(id) == name);
    let waiting = named.filter(|&(id, _)| id != machine.threads.current_id());
    let found = waiting.min_by_key(|(_, thread)| thread.state != State::Paused).map(|it| it.0);
    match found {
        Some(thread) => machine.run_in_place(thread)?,
        None => {
            let message = format!("there is no thread `{name}` to resume");
            return Err(machine.refuse_with_hint(message, "it has ended, or has not started yet"));
        }
    }
    Ok(().into())
}

impl Machine {
    /// `snapshot`, `expect`, `track` or `ask`. Within a probe, they do nothing.
    pub(super) fn directive(&mut self) -> Result<(), Stop> {
        let Op::Directive(directive) = self.current_instruction(|it| it.op.clone()) else {
            unreachable!("the op stands for a directive")
        };
        match directive.probe() {
            _ if self.is_looking() => Ok(()),
            Some(probe) => self.begin_look(&directive, probe),
            None => self.note_directive(&directive),
        }
    }

    /// Collects, and lets the JVM's threads deal with what was found before the spec goes on.
    fn gc_directive(&mut self, collect: fn(&mut Memory, &dyn crate::memory::Roots)) -> Outcome {
        self.collect(collect)?;
        self.await_housekeeping();
        Ok(().into())
    }

    /// Starts the thread of a `thread` block, whose method the current instruction calls.
    pub(super) fn spawn_block(&mut self, first: Slot) -> Result<(), Stop> {
        let from = self.method(self.code.site(self.stack().pc).method).class;
        let method = self.called_method(from)?;
        let definition = self.method(method).definition.clone();
        let mut slot = first;
        let arguments = parameter_kinds(&definition).map(|kind| {
            slot += kind.slots();
            self.stack().get(slot - kind.slots())
        });
        let task = Task::Run { method, arguments: arguments.collect() };
        // The compiler numbers a method whose name is taken.
        let numbered = definition.name.rsplit_once('$').filter(|it| it.1.parse::<u32>().is_ok());
        let name = numbered.map_or(&*definition.name, |it| it.0);
        let thread = self.start_thread(name, Role::Block, task, 0)?;
        self.run_in_place(thread)
    }

    fn check_thrown(&mut self, thrown: Option<Ref>) -> Outcome {
        if self.is_looking() {
            return Ok(().into());
        }
        let (position, [class, part]) = self.directive_literals();
        self.threads.current_mut().in_flight = Ref::NULL;
        let held = thrown.is_some_and(|throwable| {
            let mut classes = self.superclasses(self.class_of(throwable));
            let (message, _) = lang::describe_throwable(self, throwable);
            classes.any(|it| *self.class(it).name == *class)
                && (part.is_empty() || (!message.is_null() && self.text(message).contains(&part)))
        });
        self.note_expected_throw(position, [&class, &part], held, thrown);
        Ok(().into())
    }

    /// Where the current native method was called, and the literals just before that call.
    fn directive_literals<const N: usize>(&self) -> (Position, [String; N]) {
        let caller = self.frames(self.threads.current_id()).nth(1).expect("a directive is called");
        let code = self.method(caller.method).definition.code.as_ref();
        let literal = |place: usize| {
            let index = (caller.index as usize + place).checked_sub(N)?;
            match &code?.instructions[index].op {
                Op::Push(Constant::String(units)) => Some(String::from_utf16_lossy(units)),
                _ => None,
            }
        };
        (caller.position, std::array::from_fn(|place| literal(place).unwrap_or_default()))
    }
}
