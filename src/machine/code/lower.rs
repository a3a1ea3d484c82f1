//! Turns a method's JVM instructions into ops, in one pass.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::branch::Label;
use super::op::{Locks, UNSEEN, Upkeep};
use super::slots::parameter_kinds;
use super::{Code, Lowered, Op, Operand, Pc, Service, Site, Slot, Source};
use crate::machine::Watch;
use crate::machine::classes::MethodId;
use crate::machine::directives::DIRECTIVES;
use crate::machine::natives::util::bytes;
use crate::machine::natives::{MOST_ARGUMENTS, Native};
use crate::machine::value::Value;
use crate::program::{
    self, Access, Condition, Constant, Element, Invoke, Kind, MethodRef, Target, descriptor,
};

/// What lowering needs to know besides the method's instructions.
pub struct Plan<'a> {
    pub id: MethodId,
    pub method: &'a program::Method,
    /// What runs if the method has no instructions.
    pub native: Native,
    pub header_slots: u16,
    pub watch: &'a Watch,
    pub counted: bool,
    pub is_main: bool,
    /// Whether any class of the program has a finalizer.
    pub finalizers: bool,
    pub separate_native_stack: bool,
}

pub(super) struct Lowering<'a> {
    pub code: &'a mut Code,
    plan: &'a Plan<'a>,
    instructions: &'a [program::Instruction],
    lowered: Lowered,
    /// The instruction being lowered, or the last of those fused with it.
    pub index: Target,
    site: Site,
    pub first_home: Slot,
    pub stack: Vec<Operand>,
    /// The side table's entries for the bottom of `stack`.
    pub recorded: Vec<u32>,
    pub labels: FxHashMap<Target, Label>,
    pub last_label: Option<Target>,
    /// No op before this one may be fused with a later one.
    pub block_start: Pc,
    pub jumps: Vec<Pc>,
    /// The indices of the directives, which count as no work.
    directives: Vec<Target>,
    next_call_spawns: bool,
}

/// `None` if the frame has more slots than an op can address.
pub fn lower(code: &mut Code, plan: &Plan) -> Option<Lowered> {
    let method = plan.method;
    let body = method.code.as_ref();
    let parameters =
        u16::from(!method.is_static()) + descriptor::parameter_slots(&method.descriptor);
    let locals = body.map_or(parameters, |body| body.max_locals);
    let first_home = locals.checked_add(plan.header_slots)?;
    // Beyond the JVM's operands: a zero to compare with, and the result of a `void` call.
    let size = first_home.checked_add(body.map_or(0, |body| body.max_stack))?.checked_add(2)?;
    let instructions = body.map_or(&[][..], |body| &body.instructions);
    let apart = plan.separate_native_stack && method.access.contains(Access::NATIVE);
    let whose = if method.is_static() { Locks::Class } else { Locks::This };
    let locks = method.access.contains(Access::SYNCHRONIZED).then_some(whose);
    let has_blocks = instructions.iter().any(|it| matches!(it.op, program::Op::MonitorEnter));
    let upkeep = Upkeep { header: locals, native_slots: if apart { first_home } else { 0 }, locks };
    let upkeep = (apart || locks.is_some() || has_blocks).then_some(upkeep);
    let entry = code.next_pc();
    let mut lowering = Lowering {
        code,
        plan,
        instructions,
        lowered: Lowered { entry, locals, size, upkeep, ..Lowered::default() },
        index: 0,
        site: Site { method: plan.id, index: 0, top: None },
        first_home,
        stack: Vec::new(),
        recorded: Vec::new(),
        labels: FxHashMap::default(),
        last_label: None,
        block_start: entry,
        jumps: Vec::new(),
        directives: Vec::new(),
        next_call_spawns: false,
    };
    lowering.prologue();
    match body {
        Some(body) => lowering.body(body),
        None => lowering.native_body(),
    }
    lowering.service(Service::End);
    Some(lowering.lowered)
}

impl<'a> Lowering<'a> {
    fn prologue(&mut self) {
        if let Some(upkeep) = self.lowered.upkeep {
            self.emit(Op::Enter(upkeep));
        }
        if self.plan.counted {
            let counter = self.code.counters.len() as u32;
            self.code.counters.extend([0, 0].map(Cell::new));
            self.lowered.counter = Some(counter);
            self.emit(Op::Count { counter });
        }
    }

    fn native_body(&mut self) {
        let method = self.plan.method;
        let (mut count, mut wide) = (0, 0);
        for kind in parameter_kinds(method).take(MOST_ARGUMENTS) {
            wide |= (kind.slots() - 1) << count;
            count += 1;
        }
        self.emit(Op::Native { to: self.first_home, count, wide, function: self.plan.native });
        let result = Kind::of(descriptor::result(&method.descriptor));
        if let Some(kind) = result {
            self.push_home(kind);
        }
        self.begin_instruction();
        self.return_from(result.is_some());
    }

    fn body(&mut self, body: &program::Code) {
        let first_switch = self.code.switches.len();
        self.find_labels(body);
        let mut fall_into = true;
        while let Some(instruction) = self.instructions.get(self.index as usize) {
            let label = self.labels.get(&self.index);
            // Like javac, the compiler leaves some code that nothing leads to.
            if !fall_into && label.is_none_or(|label| label.stack.is_none()) {
                self.index += 1;
                continue;
            }
            let label = label.map(|label| label.heads_loop);
            if label.is_some() {
                if fall_into {
                    self.begin_instruction();
                }
                self.arrive(fall_into);
            }
            self.begin_instruction();
            if let (Some(true), Some(calls)) = (label, self.lowered.counter) {
                self.emit(Op::Count { counter: calls + 1 });
            }
            if self.is_watched(self.index) {
                self.service(Service::Watch);
            }
            self.instruction(&instruction.op);
            fall_into = instruction.op.falls_through();
            self.index += 1;
        }
        self.aim_jumps(first_switch);
        self.lowered.handlers = body.handlers.iter().map(|it| self.labels[&it.target].pc).collect();
    }

    fn find_labels(&mut self, body: &program::Code) {
        for (index, instruction) in (0..).zip(self.instructions) {
            for target in instruction.op.targets() {
                self.labels.entry(target).or_default().heads_loop |= target <= index;
            }
            if let program::Op::Directive(_) = instruction.op {
                self.directives.push(index);
            }
        }
        for handler in &body.handlers {
            self.labels.entry(handler.target).or_default().stack = Some(vec![Kind::Reference]);
        }
    }

    fn instruction(&mut self, op: &program::Op) {
        use program::Op as Jvm;
        let header = self.lowered.locals;
        match *op {
            Jvm::Nop => {}
            Jvm::Null => self.push_constant(Kind::Reference, ()),
            Jvm::Push(ref constant) => self.constant(constant),
            Jvm::Load(kind, local) => self.push(kind, Source::Slot(local)),
            Jvm::Store(_, local) => {
                let source = self.pop().source;
                self.before_writing(local);
                self.copy(local, source);
            }
            Jvm::Increment(local, by) => self.increment(local, by),
            Jvm::ArrayLoad(element) => self.array_load(element),
            Jvm::ArrayStore(element) => self.array_store(element),
            Jvm::ArrayLength if self.length_and_branch() => {}
            Jvm::ArrayLength => {
                let array = self.pop_slot();
                let to = self.result(Kind::Int);
                self.emit(Op::Length { to, array });
            }
            Jvm::Pop => drop(self.pop_slots(1)),
            Jvm::Pop2 => drop(self.pop_slots(2)),
            Jvm::Dup => self.duplicate(1, 0),
            Jvm::DupX1 => self.duplicate(1, 1),
            Jvm::DupX2 => self.duplicate(1, 2),
            Jvm::Dup2 => self.duplicate(2, 0),
            Jvm::Dup2X1 => self.duplicate(2, 1),
            Jvm::Dup2X2 => self.duplicate(2, 2),
            Jvm::Arithmetic(kind, operator) => self.arithmetic(kind, operator),
            Jvm::Negate(kind) => self.negate(kind),
            Jvm::Convert(from, into) => self.convert(from, into),
            Jvm::Compare(comparison) if self.compare_and_branch(comparison) => {}
            Jvm::Compare(comparison) => self.compare(comparison),
            Jvm::If(condition, target) => self.if_zero(condition, target),
            Jvm::IfInts(condition, target) => self.if_pair(condition, target),
            Jvm::IfSame(target) => self.if_pair(Condition::Eq, target),
            Jvm::IfNotSame(target) => self.if_pair(Condition::Ne, target),
            Jvm::IfNull(target) => self.if_zero(Condition::Eq, target),
            Jvm::IfNonNull(target) => self.if_zero(Condition::Ne, target),
            Jvm::Goto(target) => match self.instructions[target as usize].op {
                Jvm::Return(kind) if !self.is_watched(target) && !self.plan.is_main => {
                    self.return_from(kind.is_some())
                }
                _ => self.goto(target),
            },
            Jvm::Switch(ref switch) => self.switch(switch),
            Jvm::Return(kind) => self.return_from(kind.is_some()),
            Jvm::GetStatic(ref field) => self.unlinked(0, Kind::of(&field.descriptor)),
            Jvm::GetField(ref field) => self.unlinked(1, Kind::of(&field.descriptor)),
            Jvm::PutStatic(_) => self.unlinked(1, None),
            Jvm::PutField(_) => self.unlinked(2, None),
            Jvm::Invoke(how, ref method) => self.invoke(how, method, op.stack_effect().0),
            Jvm::InvokeDynamic(ref site) => self.call(op.stack_effect().0, &site.descriptor),
            Jvm::New(_) => self.new_object(),
            Jvm::NewArray(_) | Jvm::NewReferenceArray(_) => self.unlinked(1, Some(Kind::Reference)),
            Jvm::NewMultiArray(_, lengths) => self.call(lengths.into(), "()[I"),
            Jvm::InstanceOf(_) => self.unlinked(1, Some(Kind::Int)),
            Jvm::CheckCast(_) => {
                let a = self.pop_slot();
                self.emit(Op::Unlinked { to: a, a, b: a });
                self.push(Kind::Reference, Source::Slot(a));
            }
            Jvm::Throw => self.service_on(|throwable| Service::Throw { throwable }),
            Jvm::MonitorEnter => self.emit_on(|object| Op::Lock { object, header }),
            Jvm::MonitorExit => self.emit_on(|object| Op::Unlock { object, header }),
            Jvm::Directive(_) => self.service(Service::Directive),
        }
    }

    fn constant(&mut self, constant: &Constant) {
        match *constant {
            Constant::Int(value) => self.push_constant(Kind::Int, value),
            Constant::Long(value) => self.push_constant(Kind::Long, value),
            Constant::Float(value) => self.push_constant(Kind::Float, value),
            Constant::Double(value) => self.push_constant(Kind::Double, value),
            Constant::String(_) if self.feeds_directive() => {
                self.push_constant(Kind::Reference, ())
            }
            Constant::String(_) | Constant::Class(_) => self.unlinked(0, Some(Kind::Reference)),
        }
    }

    /// Whether this literal is an argument of a directive, which reads it from the code.
    fn feeds_directive(&self) -> bool {
        let ahead = self.instructions[self.index as usize + 1..].iter().take(2);
        let mut others =
            ahead.filter(|it| !matches!(it.op, program::Op::Push(Constant::String(_))));
        matches!(others.next().map(|it| &it.op), Some(program::Op::Invoke(_, method))
            if &*method.class == DIRECTIVES && method.descriptor.ends_with("String;)V"))
    }

    fn new_object(&mut self) {
        let to = self.push_home(Kind::Reference);
        let duplicated = matches!(self.fusable_next(), Some(program::Op::Dup));
        self.index += u32::from(duplicated);
        let twin = if duplicated { self.push_home(Kind::Reference) } else { to };
        self.emit(Op::Unlinked { to, a: twin, b: twin });
    }

    fn array_load(&mut self, element: Element) {
        let (index, array) = (self.pop_slot(), self.pop_slot());
        let to = self.result(element.kind());
        if let Some(Op::Load32 { to, array: rows, index }) = self.last_op()
            && to == array
        {
            self.replace_last_op(Op::LoadRow { to, array: rows, index });
        }
        self.emit(match element {
            Element::Boolean | Element::Byte => Op::LoadByte { to, array, index },
            Element::Char => Op::LoadChar { to, array, index },
            Element::Short => Op::LoadShort { to, array, index },
            Element::Int | Element::Float | Element::Reference => Op::Load32 { to, array, index },
            Element::Long | Element::Double => Op::Load64 { to, array, index },
        });
    }

    fn array_store(&mut self, element: Element) {
        let (value, index, array) = (self.pop(), self.pop_slot(), self.pop_slot());
        if let (Element::Boolean | Element::Byte, Some(value)) = (element, value.constant()) {
            return self.emit(Op::Store8Value { array, index, value: value.int() as i8 });
        }
        let from = self.slot_of(value);
        self.emit(match element {
            Element::Boolean | Element::Byte => Op::Store8 { array, index, from },
            Element::Char | Element::Short => Op::Store16 { array, index, from },
            Element::Int | Element::Float => Op::Store32 { array, index, from },
            Element::Long | Element::Double => Op::Store64 { array, index, from },
            Element::Reference => Op::StoreRef { array, index, from, seen: [UNSEEN; 2] },
        });
    }

    fn invoke(&mut self, how: Invoke, method: &MethodRef, slots: u16) {
        match (how, &*method.class, &*method.name) {
            (Invoke::Special, "java/lang/Object", "<init>") if self.plan.finalizers => {
                self.service_on(|object| Service::Constructed { object });
            }
            (Invoke::Special, "java/lang/Object", "<init>") => drop(self.pop()),
            (_, DIRECTIVES, "thread") => self.next_call_spawns = true,
            _ if std::mem::take(&mut self.next_call_spawns) => {
                let arguments = self.pop_arguments(slots);
                self.service(Service::Spawn { arguments });
            }
            (_, "jmem/Bytes", name) if let Some(function) = bytes::bind_leaf(name) => {
                let arguments = self.pop_arguments(slots);
                let to = self.result_of(&method.descriptor, arguments);
                self.emit(Op::CallLeaf { arguments, to, function });
            }
            _ if self.intrinsic(method) => {}
            _ => {
                let (arguments, first) = self.pop_lagging_arguments(slots);
                self.unlinked_call(arguments, first, &method.descriptor);
            }
        }
    }

    fn call(&mut self, slots: u16, descriptor: &str) {
        let arguments = self.pop_arguments(slots);
        self.unlinked_call(arguments, arguments, descriptor);
    }

    /// The arguments' homes start at `a`, and the first argument is in `b`.
    fn unlinked_call(&mut self, a: Slot, b: Slot, descriptor: &str) {
        let to = self.result_of(descriptor, a);
        self.emit(Op::Unlinked { to, a, b });
    }

    /// The slot for what a method returns, which is a `spare` one if that is nothing.
    fn result_of(&mut self, descriptor: &str, spare: Slot) -> Slot {
        Kind::of(descriptor::result(descriptor)).map_or(spare, |kind| self.result(kind))
    }

    /// An op with up to two operands, `a` below `b`.
    fn unlinked(&mut self, operands: u8, result: Option<Kind>) {
        let b = if operands > 0 { self.pop_slot() } else { 0 };
        let a = if operands > 1 { self.pop_slot() } else { b };
        let to = result.map_or(0, |kind| self.result(kind));
        self.emit(Op::Unlinked { to, a, b });
    }

    fn return_from(&mut self, with_value: bool) {
        let result = if with_value { self.pop().source } else { Source::Constant(Value::NULL) };
        if self.plan.is_main {
            self.service(Service::MainReturns);
        }
        if let Some(upkeep) = self.lowered.upkeep {
            self.emit(Op::Leave(upkeep));
        }
        let (header, cost) = (self.lowered.locals, self.work_before(self.index + 1) as u16);
        self.emit(match result {
            Source::Slot(from) => Op::Return { from, header, cost },
            Source::Constant(value) => Op::ReturnValue { value, header, cost },
        });
    }

    /// The slot for an op's result: the local that it is stored in next, or else its home.
    pub fn result(&mut self, kind: Kind) -> Slot {
        match self.fusable_next() {
            Some(&program::Op::Store(_, local)) => {
                self.index += 1;
                self.before_writing(local);
                local
            }
            _ => self.push_home(kind),
        }
    }

    /// The next instruction, if nothing can come between this one and that.
    pub fn fusable_next(&self) -> Option<&'a program::Op> {
        let next = self.index + 1;
        let instruction = self.instructions.get(next as usize)?;
        (!self.labels.contains_key(&next) && !self.is_watched(next)).then_some(&instruction.op)
    }

    fn is_watched(&self, index: Target) -> bool {
        let here = &self.instructions[index as usize];
        let before = index.checked_sub(1).map(|before| self.instructions[before as usize].line);
        let starts_line = before != Some(here.line);
        match self.plan.watch {
            Watch::Nothing => false,
            Watch::Lines { lines, returns } => {
                starts_line && lines.contains(&here.line)
                    || *returns && matches!(here.op, program::Op::Return(_))
            }
            Watch::EveryOp | Watch::Values => true,
        }
    }

    /// The number of real instructions before this one.
    pub fn work_before(&self, index: Target) -> i32 {
        index as i32 - self.directives.partition_point(|&it| it < index) as i32
    }

    fn begin_instruction(&mut self) {
        self.site = Site { method: self.plan.id, index: self.index, top: self.record_stack() };
    }

    fn service(&mut self, service: Service) {
        self.emit(Op::Service(service));
    }

    fn service_on(&mut self, service: impl FnOnce(Slot) -> Service) {
        self.emit_on(|operand| Op::Service(service(operand)));
    }

    fn emit_on(&mut self, op: impl FnOnce(Slot) -> Op) {
        let operand = self.pop_slot();
        self.emit(op(operand));
    }

    pub fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.sites.push(self.site);
    }

    /// The op before the next one, if no jump leads between them.
    pub fn last_op(&self) -> Option<Op> {
        self.code.ops[self.block_start as usize..].last().copied()
    }

    pub fn replace_last_op(&mut self, op: Op) {
        self.code.ops.pop();
        self.code.ops.push(op);
    }

    /// Emits these ops once more, each with its site, unless one of them must be unique.
    pub fn emit_again(&mut self, pcs: Range<Pc>) -> bool {
        let pcs = pcs.start as usize..pcs.end as usize;
        let is_unique = |site: &Site| {
            matches!(self.instructions[site.index as usize].op, program::Op::InvokeDynamic(_))
        };
        if self.code.sites[pcs.clone()].iter().any(is_unique) {
            return false;
        }
        self.code.ops.extend_from_within(pcs.clone());
        self.code.sites.extend_from_within(pcs.clone());
        self.site = self.code.sites[pcs.end];
        true
    }

    /// Takes the last op back. The one emitted next stands where it stood.
    pub fn retract_last_op(&mut self) {
        self.code.ops.pop();
        self.site = self.code.sites.pop().unwrap_or(self.site);
    }
}
