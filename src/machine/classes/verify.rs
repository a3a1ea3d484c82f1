//! The classes that linking a class loads.
//!
//! The compiler has already checked every type, so nothing here can fail a check. But HotSpot's
//! verifier checks them again, and loads classes to do so: passing a `Cat` as an `Animal` loads
//! both before any code of the class has run.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::ClassId;
use crate::machine::{Machine, Stop};
use crate::program::descriptor::{self, class_name, of_class, parameters};
use crate::program::{Code, Constant, Invoke, Kind, Method, Name, Op, Target};

const THROWABLE: &str = "java/lang/Throwable";

/// The class of the reference in a slot. `None` is anything that needs no check.
type Type = Option<Name>;

impl Machine {
    pub(super) fn verify(&mut self, id: ClassId) -> Result<(), Stop> {
        let Some(class) = self.class(id).definition.clone() else { return Ok(()) };
        let mut assignments = IndexSet::new();
        for method in class.methods.iter().filter(|method| !method.is_hidden()) {
            if let Some(code) = &method.code {
                self.clock.spend(30 * code.instructions.len() as u64);
                Verifier::new(&class.name, method, code, &mut assignments).run();
            }
        }
        for (from, to) in assignments {
            // Only the program's classes can be seen to load.
            if [&from, &to].iter().any(|&name| self.classes.definitions.contains_key(name)) {
                let wanted = self.resolve(id, &to)?;
                if !self.class(wanted).is_interface() {
                    self.resolve(id, &from)?;
                }
            }
        }
        Ok(())
    }
}

/// Collects the pairs of different classes of which the first has to be a subtype of the second.
struct Verifier<'a> {
    method: &'a Method,
    code: &'a Code,
    locals: Vec<Type>,
    stack: Vec<Type>,
    /// The operands at each place that a jump leads to.
    joins: FxHashMap<Target, Vec<Type>>,
    assignments: &'a mut IndexSet<(Name, Name)>,
}

impl<'a> Verifier<'a> {
    fn new(
        class: &Name,
        method: &'a Method,
        code: &'a Code,
        assignments: &'a mut IndexSet<(Name, Name)>,
    ) -> Self {
        let this = (!method.is_static()).then(|| Some(class.clone()));
        let mut locals: Vec<Type> = this.into_iter().collect();
        locals.extend(parameters(&method.descriptor).flat_map(slots_of));
        locals.resize(code.max_locals.into(), None);
        Verifier {
            method,
            code,
            locals,
            stack: Vec::new(),
            joins: FxHashMap::default(),
            assignments,
        }
    }

    fn run(&mut self) {
        for handler in &self.code.handlers {
            self.assign(handler.catches.as_ref(), THROWABLE);
            self.joins.insert(handler.target, vec![handler.catches.clone()]);
        }
        for (index, instruction) in (0..).zip(&self.code.instructions) {
            for target in instruction.op.targets().filter(|&target| target <= index) {
                self.joins.entry(target).or_default();
            }
        }
        let mut falls_through = true;
        for (index, instruction) in (0..).zip(&self.code.instructions) {
            if self.joins.contains_key(&index) {
                self.join(index, falls_through);
            }
            self.instruction(&instruction.op);
            instruction.op.targets().for_each(|target| self.leave_for(target));
            falls_through = instruction.op.falls_through();
        }
    }

    /// Where paths meet, each variable has its declared type.
    fn leave_for(&mut self, target: Target) {
        for variable in self.code.locals.iter().filter(|it| it.live.contains(&target)) {
            let held = self.locals[usize::from(variable.slot)].clone();
            self.assign(held.as_ref(), class_name(&variable.descriptor));
        }
        let operands = self.joins.entry(target).or_default();
        let agreed = |(place, it): (usize, &Type)| {
            it.clone().filter(|_| operands.get(place).is_none_or(|other| other == it))
        };
        *operands = self.stack.iter().enumerate().map(agreed).collect();
    }

    fn join(&mut self, index: Target, falls_through: bool) {
        if falls_through {
            self.leave_for(index);
        }
        self.stack.clone_from(&self.joins[&index]);
        for variable in self.code.locals.iter().filter(|it| it.live.contains(&index)) {
            self.locals[usize::from(variable.slot)] =
                slots_of(&variable.descriptor).next().flatten();
        }
    }

    fn instruction(&mut self, op: &Op) {
        let (pops, pushes) = op.stack_effect();
        let mut popped = self.stack.split_off(self.stack.len().saturating_sub(pops.into()));
        popped.resize(pops.into(), None);
        let first = popped.first().cloned().flatten();
        let below = self.stack.len();
        match op {
            Op::Load(Kind::Reference, slot) => {
                self.stack.push(self.locals[usize::from(*slot)].clone())
            }
            Op::Store(_, slot) => self.locals[usize::from(*slot)] = first,
            Op::Dup | Op::DupX1 | Op::DupX2 | Op::Dup2 | Op::Dup2X1 | Op::Dup2X2 => {
                self.stack.extend(
                    popped[usize::from(2 * pops - pushes)..].iter().chain(&popped).cloned(),
                );
            }
            Op::Push(Constant::String(_)) => self.stack.push(Some("java/lang/String".into())),
            Op::New(class) | Op::CheckCast(class) | Op::NewMultiArray(class, _) => {
                self.stack.push(Some(class.clone()))
            }
            Op::NewReferenceArray(class) => {
                self.stack.push(Some(format!("[{}", of_class(class)).into()))
            }
            Op::ArrayLoad(_) => {
                self.stack.extend(first.iter().flat_map(|array| slots_of(&array[1..])))
            }
            Op::GetStatic(field) | Op::GetField(field) => {
                self.assign(first.as_ref(), &field.class);
                self.stack.extend(slots_of(&field.descriptor));
            }
            Op::PutStatic(field) => self.assign(first.as_ref(), class_name(&field.descriptor)),
            Op::PutField(field) => {
                self.assign(popped[1].as_ref(), class_name(&field.descriptor));
                self.assign(first.as_ref(), &field.class);
            }
            Op::Invoke(how, method) => {
                self.call(&method.descriptor, &popped[usize::from(*how != Invoke::Static)..]);
                self.assign(first.as_ref().filter(|_| *how != Invoke::Static), &method.class);
            }
            Op::InvokeDynamic(site) => self.call(&site.descriptor, &popped),
            Op::Return(_) => {
                self.assign(first.as_ref(), class_name(descriptor::result(&self.method.descriptor)))
            }
            Op::Throw => self.assign(first.as_ref(), THROWABLE),
            _ => {}
        }
        self.stack.resize(below + usize::from(pushes), None);
    }

    /// HotSpot checks the last argument first.
    fn call(&mut self, method: &str, arguments: &[Type]) {
        let wanted: Vec<Type> = parameters(method).flat_map(slots_of).collect();
        for (argument, wanted) in arguments.iter().zip(wanted).rev() {
            wanted.into_iter().for_each(|wanted| self.assign(argument.as_ref(), &wanted));
        }
        self.stack.extend(slots_of(descriptor::result(method)));
    }

    fn assign(&mut self, from: Option<&Name>, mut to: &str) {
        let Some(mut from) = from.map(|it| &**it) else { return };
        while let (Some(element), Some(wanted)) = (from.strip_prefix('['), to.strip_prefix('[')) {
            (from, to) = (class_name(element), class_name(wanted));
        }
        if from != to
            && to != "java/lang/Object"
            && ![from, to].iter().any(|it| it.starts_with('['))
        {
            self.assignments.insert((from.into(), to.into()));
        }
    }
}

fn slots_of(descriptor: &str) -> impl Iterator<Item = Type> + use<> {
    let is_reference = Kind::of(descriptor) == Some(Kind::Reference);
    let slot = is_reference.then(|| class_name(descriptor).into());
    std::iter::repeat_n(slot, descriptor::slots(descriptor).into())
}
