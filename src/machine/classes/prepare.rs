//! Getting a method ready to run, and noting when a JIT compiler would have compiled it.

use super::{MethodId, State};
use crate::machine::code::{self, Lowered, Plan};
use crate::machine::{Machine, Stop, Watch, natives};
use crate::program::Access;
use crate::settings::Execution;

/// What lowering costs the host for each op, in instructions.
const LOWERING_WORK: u64 = 200;

impl Machine {
    /// Lowers the method if this is its first call.
    pub(in crate::machine) fn lowered(&mut self, id: MethodId) -> Result<&Lowered, Stop> {
        if self.method(id).lowered.is_none() {
            let lowered = self.lower(id).ok_or_else(|| {
                let name = self.method(id).definition.name.clone();
                self.refuse_with_hint(
                    format!("the frame of `{name}` has too many slots"),
                    "split the method",
                )
            })?;
            self.clock
                .spend(LOWERING_WORK * (self.code.ops.len() as u64 - u64::from(lowered.entry)));
            self.classes.counted.extend(lowered.counter.map(|_| (id, None)));
            self.classes[id].lowered = Some(lowered);
        }
        Ok(self.method(id).frame())
    }

    fn lower(&mut self, id: MethodId) -> Option<Lowered> {
        let method = &self.classes[id];
        let (class, definition) = (&self.classes[method.class], &*method.definition);
        let is_bound = class.library && definition.code.is_none();
        let bound =
            is_bound.then(|| natives::bind(&class.name, &definition.name, &definition.descriptor));
        let mixed = self.settings.flags.execution == Some(Execution::Mixed);
        let is_watched =
            method.is_programs || definition.is_hidden() && self.options.watch == Watch::Values;
        let plan = Plan {
            id,
            method: definition,
            native: bound.flatten().unwrap_or(natives::unbound),
            header_slots: self.settings.release.frame_header_slots(),
            watch: if is_watched { &self.options.watch } else { &Watch::Nothing },
            counted: mixed && method.is_programs && !definition.access.contains(Access::NATIVE),
            is_main: self.classes.main == Some(id),
            finalizers: self.links.finalizers,
            separate_native_stack: self.settings.model.separate_native_stack,
        };
        code::lower(&mut self.code, &plan)
    }

    /// Puts the methods that have become hot into the code cache.
    pub(in crate::machine) fn compile_hot_methods(&mut self) {
        let flags = &self.settings.flags;
        for (id, reached) in &mut self.classes.counted {
            let method = &self.classes.methods[id.0 as usize];
            let class = &self.classes.classes[method.class.0 as usize];
            let Some(counter) = method.frame().counter.filter(|_| class.state != State::Absent)
            else {
                continue;
            };
            let [calls, rounds] = [0, 1].map(|it| self.code.counters[counter as usize + it].get());
            let due = self.settings.release.compiler_due(calls, rounds, flags);
            if let Some(compiler) = due.filter(|_| due != *reached) {
                *reached = due;
                let name =
                    format!("{}.{}", self.memory.shape(class.shape).name, method.definition.name);
                let size = method.definition.code.as_ref().map_or(0, |code| code.length);
                self.memory.compile(name.into(), class.loader, compiler, size.into());
            }
        }
    }
}
