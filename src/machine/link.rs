//! Resolves an op's symbolic reference when it first runs, and puts a quicker op in its place.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::classes::{ClassId, MethodId, State};
use super::code::op::UNSEEN;
use super::code::{Op, Pc, Service, Slot};
use super::dynamic::{Case, Footprint, Recipe};
use super::look::Undo;
use super::memo::Memo;
use super::{Machine, Options, Stop};
use crate::memory::{Ref, Slot as Field, Type};
use crate::program::{self, Access, Constant, FieldRef, Invoke, MethodRef, Program};

/// So many of a run's allocations in library code are traced to the line of the program that led
/// to them. That means walking the stack, so most later ones are put down to the library.
const TRACED_ALLOCATIONS: u32 = 5000;
/// So many more are traced each time that the heap has grown, since they may be those of a leak.
const TRACED_AFTER_GROWTH: u32 = 500;

/// Where a call leads.
#[derive(Debug, Clone, Copy, Default)]
pub struct Target {
    pub locals: u16,
    pub entry: Pc,
}

/// What linking has found out, beyond what fits in the ops.
#[derive(Default)]
pub struct Links {
    /// By a virtual call's pc and the receiver's shape.
    pub targets: Memo<Target>,
    /// By class and shape.
    pub instances: Memo<bool>,
    /// The shapes of an array and of an element that it can hold.
    pub stores: Memo<()>,
    /// Ops that were linked to a class while this thread was still initialising it, and what they
    /// were before. No other thread may run them as they are.
    provisional: Vec<(Pc, Op)>,
    pub recipes: Vec<Rc<Recipe>>,
    pub concat_buffer: Vec<u16>,
    pub cases: Vec<Rc<[Case]>>,
    /// The hidden method behind each site that has one.
    pub stubs: FxHashMap<Pc, MethodId>,
    /// The hidden class behind each lambda's site.
    pub lambdas: FxHashMap<Pc, ClassId>,
    pub lambdas_numbered: u32,
    pub footprint: Footprint,
    /// Whether any class of the program has a finalizer.
    pub finalizers: bool,
    pub allocations_to_trace: u32,
    /// The library's allocating ops that no longer trace, and what they were before.
    untraced: Vec<(Pc, Op)>,
    /// What the heap held after the collection that last set tracing going.
    traced_at: u64,
}

impl Links {
    pub fn new(program: &Program, options: &Options) -> Links {
        Links {
            finalizers: program.classes.iter().any(|it| it.method("finalize", "()V").is_some()),
            allocations_to_trace: if options.observe { TRACED_ALLOCATIONS } else { 0 },
            ..Links::default()
        }
    }

    pub fn confirm_provisional(&mut self) {
        self.provisional.clear();
    }
}

/// A quicker op, and the class that has to be initialised for it to be right.
pub type Linked = (Op, Option<ClassId>);

impl Machine {
    /// Links the current op, whose operands are in `a` and `b`.
    pub(super) fn link(&mut self, to: Slot, a: Slot, b: Slot) -> Result<(), Stop> {
        let pc = self.stack().pc;
        let from = self.method(self.code.site(pc).method).class;
        let (instruction, pool_index) =
            self.current_instruction(|it| (it.op.clone(), it.pool_index));
        let (op, needs) = self.quicken(from, &instruction, to, a, b)?;
        self.mark_resolved(from, pool_index, op);

        // The inner loop would put the object down to this op, in the library.
        let hides_line =
            self.class(from).is_library() && matches!(op, Op::New { .. } | Op::NewArray { .. });
        if hides_line && self.links.allocations_to_trace > 0 {
            return self.perform(op);
        } else if hides_line && self.options.observe && !self.is_looking() {
            self.links.untraced.push((pc, self.code.ops[pc as usize]));
        }
        let before = std::mem::replace(&mut self.code.ops[pc as usize], op);
        if let Some(look) = &mut self.look {
            look.undo.push(Undo::Op(pc, before));
        } else if needs.is_some_and(|class| self.class(class).state != State::Initialised) {
            self.links.provisional.push((pc, before));
        }
        Err(Stop::Retry)
    }

    /// Called after a collection.
    pub(super) fn trace_allocations_if_growing(&mut self) {
        let (used, links) = (self.memory.summary().used(), &mut self.links);
        if self.options.observe && used > links.traced_at + links.traced_at / 16 {
            links.traced_at = used;
            links.allocations_to_trace = links.allocations_to_trace.max(TRACED_AFTER_GROWTH);
            links.untraced.drain(..).for_each(|(pc, op)| self.code.ops[pc as usize] = op);
        }
    }

    pub(super) fn undo_provisional_links(&mut self) {
        for (pc, op) in self.links.provisional.drain(..) {
            self.code.ops[pc as usize] = op;
        }
    }

    fn quicken(
        &mut self,
        from: ClassId,
        instruction: &program::Op,
        to: Slot,
        a: Slot,
        b: Slot,
    ) -> Result<Linked, Stop> {
        use program::Op as Jvm;
        let op = match instruction {
            Jvm::Push(constant) => {
                Op::Set { to, value: self.resolve_constant(from, constant)?.into() }
            }
            Jvm::GetField(field) => match self.instance_field(from, field)? {
                (field, Type::Long | Type::Double) => Op::Get64 { to, object: a, field },
                (field, _) if let Some(getter) = self.getter(to, a, field) => getter,
                (field, Type::Reference) => Op::GetRef { to, object: a, field },
                (field, _) => Op::Get32 { to, object: a, field },
            },
            Jvm::PutField(field) => match self.instance_field(from, field)? {
                (field, Type::Long | Type::Double) => Op::Put64 { object: a, field, from: b },
                (field, Type::Reference) => Op::PutRef { object: a, field, from: b },
                (field, _) => Op::Put32 { object: a, field, from: b },
            },
            Jvm::GetStatic(field) => {
                return self.link_static(from, field, |mirror, field, ty| match ty {
                    Type::Long | Type::Double => Op::GetStatic64 { to, mirror, field },
                    _ => Op::GetStatic32 { to, mirror, field },
                });
            }
            Jvm::PutStatic(field) => {
                return self.link_static(from, field, |mirror, field, ty| match ty {
                    Type::Long | Type::Double => Op::PutStatic64 { mirror, field, from: b },
                    Type::Reference => Op::PutStaticRef { mirror, field, from: b },
                    _ => Op::PutStatic32 { mirror, field, from: b },
                });
            }
            Jvm::Invoke(how, method) => {
                return self.link_call(from, *how, method, a, (a - b) as u8, to);
            }
            Jvm::InvokeDynamic(site) => self.link_dynamic(from, site, a, to)?,
            Jvm::New(name) => {
                let class = self.resolve(from, name)?;
                let needs = self.initialise_for_use(class)?;
                return Ok((Op::New { to, twin: a, shape: self.class(class).shape }, needs));
            }
            Jvm::NewArray(element) => {
                let class = self.primitive_array_class(*element);
                Op::NewArray { to, length: a, shape: self.class(class).shape }
            }
            Jvm::NewReferenceArray(name) => {
                let component = self.resolve(from, name)?;
                let class = self.array_class(component);
                Op::NewArray { to, length: a, shape: self.class(class).shape }
            }
            Jvm::NewMultiArray(name, _) => {
                let class = self.resolve(from, name)?;
                Op::Service(Service::NewMultiArray { to, lengths: a, class })
            }
            // A test of null loads no class.
            Jvm::CheckCast(_) | Jvm::InstanceOf(_) if self.stack().get(a).reference().is_null() => {
                self.complete(to, false)?;
                self.stack_mut().pc += 1;
                return Err(Stop::Retry);
            }
            Jvm::CheckCast(name) => Op::Cast { a, class: self.resolve(from, name)?, seen: UNSEEN },
            Jvm::InstanceOf(name) => {
                Op::InstanceOf { to, a, class: self.resolve(from, name)?, seen: UNSEEN }
            }
            _ => unreachable!("{instruction:?} has no symbolic reference"),
        };
        Ok((op, None))
    }

    /// The one op for the current method, if all that it does is to return this field.
    fn getter(&self, to: Slot, object: Slot, field: Field) -> Option<Op> {
        let pc = self.stack().pc;
        let is_first = self.method(self.code.site(pc).method).frame().entry == pc;
        match self.code.ops[pc as usize + 1] {
            Op::Return { from, header, cost } if is_first && object == 0 && from == to => {
                Some(Op::Getter { field, header, cost })
            }
            _ => None,
        }
    }

    fn resolve_constant(&mut self, from: ClassId, constant: &Constant) -> Result<Ref, Stop> {
        match constant {
            Constant::String(text) => self.literal_of(from, text),
            Constant::Class(name) => {
                let class = self.resolve(from, name)?;
                self.mirror(class)
            }
            _ => unreachable!("numbers are lowered to constants"),
        }
    }

    fn instance_field(&mut self, from: ClassId, field: &FieldRef) -> Result<(Field, Type), Stop> {
        let (class, index) = self.resolve_field(from, field)?;
        Ok(self.field_place(class, index))
    }

    fn link_static(
        &mut self,
        from: ClassId,
        field: &FieldRef,
        op: impl FnOnce(Ref, Field, Type) -> Op,
    ) -> Result<Linked, Stop> {
        let (class, index) = self.resolve_field(from, field)?;
        self.initialise(class)?;
        let mirror = self.mirror(class)?;
        let (field, ty) = self.field_place(class, index);
        Ok((op(mirror, field, ty), Some(class)))
    }

    fn link_call(
        &mut self,
        from: ClassId,
        how: Invoke,
        reference: &MethodRef,
        arguments: Slot,
        lag: u8,
        to: Slot,
    ) -> Result<Linked, Stop> {
        let method = self.resolve_method(from, reference)?;
        if matches!(how, Invoke::Virtual | Invoke::Interface) && self.may_be_overridden(method) {
            return Ok((
                Op::CallVirtual { arguments, lag, to, locals: 0, entry: 0, seen: UNSEEN },
                None,
            ));
        }
        let is_static = how == Invoke::Static;
        let needs =
            if is_static { self.initialise_for_use(self.method(method).class)? } else { None };
        let Target { locals, entry } = self.target_of(method)?;
        let op = if is_static || &*reference.name == "<init>" {
            Op::Call { arguments, lag, to, locals, entry }
        } else {
            Op::CallOnObject { arguments, lag, to, locals, entry }
        };
        Ok((op, needs))
    }

    fn may_be_overridden(&self, method: MethodId) -> bool {
        let method = self.method(method);
        let access = method.definition.access | (self.class(method.class).access() & Access::FINAL);
        !access.intersects(Access::FINAL | Access::PRIVATE)
    }

    pub(super) fn target_of(&mut self, method: MethodId) -> Result<Target, Stop> {
        let lowered = self.lowered(method)?;
        Ok(Target { locals: lowered.locals, entry: lowered.entry })
    }

    /// Teaches an op's cache the shape that it has just met, or throws if that is wrong there.
    pub(super) fn fill_cache(&mut self, mut op: Op) -> Result<(), Stop> {
        let pc = self.stack().pc;
        let object = |slot: &Slot| self.stack().get(*slot).reference();
        match &mut op {
            Op::CallVirtual { arguments, locals, entry, seen, .. } => {
                let receiver = object(arguments);
                let (shape, target) = (self.memory.shape_of(receiver), self.dispatch(receiver)?);
                if *seen == UNSEEN {
                    (*locals, *entry, *seen) = (target.locals, target.entry, shape);
                } else {
                    self.links.targets.insert(pc, shape.0, target);
                }
            }
            Op::Cast { a, class, .. } if !self.is_instance(object(a), *class) => {
                return Err(self.bad_cast(object(a), *class));
            }
            Op::Cast { a, class, seen } | Op::InstanceOf { a, class, seen, .. } => {
                let (shape, is) =
                    (self.memory.shape_of(object(a)), self.is_instance(object(a), *class));
                if is && *seen == UNSEEN {
                    *seen = shape;
                } else {
                    self.links.instances.insert(class.index(), shape.0, is);
                }
            }
            Op::StoreRef { array, index, from, seen } => {
                let (array, element) = (object(array), object(from));
                self.check_store(array, self.stack().get(*index).int(), element)?;
                let shapes = [array, element].map(|it| self.memory.shape_of(it));
                if seen[0] == UNSEEN {
                    *seen = shapes;
                } else {
                    self.links.stores.insert(shapes[0].0, shapes[1].0, ());
                }
            }
            _ => unreachable!("the inner loop completes {op:?}"),
        }
        self.code.ops[pc as usize] = op;
        Ok(())
    }

    fn dispatch(&mut self, receiver: Ref) -> Result<Target, Stop> {
        let from = self.method(self.code.site(self.stack().pc).method).class;
        let declared = self.called_method(from)?;
        let selected = self.select_method(self.class_of(receiver), declared)?;
        self.target_of(selected)
    }

    /// The method that the current instruction names.
    pub(super) fn called_method(&mut self, from: ClassId) -> Result<MethodId, Stop> {
        match self.current_instruction(|it| it.op.clone()) {
            program::Op::Invoke(_, reference) => self.resolve_method(from, &reference),
            other => unreachable!("{other:?} is no call"),
        }
    }

    fn check_store(&mut self, array: Ref, index: i32, element: Ref) -> Result<(), Stop> {
        let component = self.class(self.class_of(array)).component;
        if index as u32 >= self.memory.length(array) {
            Err(self.index_out_of_bounds(array, index))
        } else if component.is_some_and(|component| self.is_instance(element, component)) {
            Ok(())
        } else {
            let name = self.class(self.class_of(element)).binary_name();
            Err(self.throw("java/lang/ArrayStoreException", name))
        }
    }
}
