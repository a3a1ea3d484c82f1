//! Follows values through the program, to say what each answer was worked out from.
//!
//! Each write is a step, which depends on the steps whose results its statement has read. An
//! answer's workings are all the steps that it depends on.

mod facts;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::View;
use crate::diagnostic::Span;
use crate::machine::classes::MethodId;
use crate::machine::frames::Frame;
use crate::machine::threads::ThreadId;
use crate::memory::{Ref, Type};
use crate::program::{Directive, Instruction, Invoke, Kind, MethodRef, Name, Op, descriptor};
use crate::report::map::{ObjectId, Value};
use crate::report::{Fact, Target, Working};
use facts::At;

/// After this much work, answers go without workings.
const MOST_WORK: usize = 200_000;
/// Nobody reads more for one answer.
const MOST_WORKINGS: usize = 10;
const MOST_ROWS: usize = 64;
const QUERY: &str = "jmem/Query";

type StepId = usize;

struct Step {
    after: Vec<StepId>,
    /// Nothing for a step that only passes values on, such as a call.
    told: Option<(Span, Fact)>,
}

/// A part of an object. What the library does to one is known only as a whole.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Field(Name),
    Element(i32),
    Whole,
}

/// One call of one of the program's methods, or of a probe.
struct Call {
    base: usize,
    method: MethodId,
    arguments: Vec<Value>,
    /// The step that last wrote each slot, if that isn't the call itself.
    slots: FxHashMap<u16, StepId>,
    entry: StepId,
    /// What the statement in progress has read.
    read: Vec<StepId>,
    /// Whether its last instruction chose a way, so that what follows depends on what that read.
    has_branched: bool,
}

#[derive(Default)]
pub struct Follower {
    work: usize,
    steps: Vec<Step>,
    calls: FxHashMap<ThreadId, Vec<Call>>,
    statics: FxHashMap<(Name, Name), StepId>,
    objects: FxHashMap<ObjectId, BTreeMap<Part, StepId>>,
    printed: Vec<StepId>,
    answered: Vec<Vec<Working>>,
}

impl Follower {
    pub fn is_spent(&self) -> bool {
        self.work > MOST_WORK
    }

    /// For each question, and last for what was printed.
    pub fn finish(mut self) -> Vec<Vec<Working>> {
        let printed = (!self.is_spent()).then(|| self.workings(&self.printed));
        self.answered.extend(printed);
        self.answered
    }

    /// The current thread is about to run an instruction of the program, or of an `ask`.
    pub fn follow(&mut self, view: View<'_>) {
        let thread = view.threads.current_id();
        let Some(frame) = view.frames(thread).next() else { return };
        let Some(code) = &view.method(frame.method).definition.code else { return };
        let mut calls = self.calls.remove(&thread).unwrap_or_default();
        let mut call = self.resume(view, frame, &mut calls);
        let operands: Vec<_> = view.operands(frame).map(|(_, bits)| bits).collect();
        let (before, rest) = code.instructions.split_at(frame.index as usize);
        if operands.is_empty() && !(call.has_branched && begins_an_arm(before)) {
            call.read.clear();
        }
        let at = At { view, frame, operands, before: before.last().map(|it| &it.op), rest };
        call.has_branched = is_choice(&rest[0].op);
        self.work += 1 + call.read.len();
        match &rest[0].op {
            Op::Return(kind) => {
                let told =
                    kind.filter(|_| !view.method(frame.method).hidden).map(|_| at.returned(&call));
                let step = self.step(&call, told.map(|fact| (rest[0].span, fact)));
                calls.last_mut().into_iter().for_each(|caller| caller.read.push(step));
            }
            _ => {
                self.op(&at, &mut call);
                calls.push(call);
            }
        }
        self.calls.insert(thread, calls);
    }

    /// Takes the frame's call off the stack, or begins it.
    fn resume(&mut self, view: View<'_>, frame: Frame, calls: &mut Vec<Call>) -> Call {
        while let Some(call) = calls.pop_if(|call| call.base >= frame.base) {
            if (call.base, call.method) == (frame.base, frame.method) {
                return call;
            }
        }
        let after = calls.last().map(|caller| caller.read.clone()).unwrap_or_default();
        self.steps.push(Step { after, told: None });
        let definition = &view.method(frame.method).definition;
        let values = view.locals(frame).skip(usize::from(!definition.is_static()));
        let arguments = descriptor::parameters(&definition.descriptor).zip(values);
        Call {
            base: frame.base,
            method: frame.method,
            arguments: arguments
                .map(|(ty, (.., bits))| view.value(Type::from_descriptor(ty), bits))
                .collect(),
            slots: FxHashMap::default(),
            entry: self.steps.len() - 1,
            read: Vec::new(),
            has_branched: false,
        }
    }

    fn op(&mut self, at: &At<'_>, call: &mut Call) {
        let last_write = |slot: &u16| call.slots.get(slot).copied().unwrap_or(call.entry);
        match &at.rest[0].op {
            Op::Load(_, slot) => call.read.push(last_write(slot)),
            Op::Directive(directive) => {
                if let Directive::Ask { probe, .. } = &**directive {
                    call.read = probe.arguments.iter().map(|(_, slot)| last_write(slot)).collect();
                }
            }
            Op::Store(_, slot) => {
                let step = self.step(call, at.stored(*slot, at.operand(0)));
                call.slots.insert(*slot, step);
            }
            Op::Increment(slot, by) => {
                call.read.push(last_write(slot));
                let old =
                    at.view.locals(at.frame).find(|it| it.0 == *slot).map_or(0, |it| it.2.int());
                let step = self.step(call, at.stored(*slot, old.wrapping_add((*by).into()).into()));
                call.slots.insert(*slot, step);
            }
            Op::GetStatic(field) => {
                call.read.extend(self.statics.get(&(field.class.clone(), field.name.clone())));
            }
            Op::PutStatic(field) => {
                let class = super::names::short_type(&descriptor::of_class(&field.class));
                let target = Target::Variable(format!("{class}.{}", field.name));
                let told =
                    at.assigned(target, Type::from_descriptor(&field.descriptor), at.operand(0));
                let step = self.step(call, told);
                self.statics.insert((field.class.clone(), field.name.clone()), step);
            }
            Op::GetField(field) => self.read(at, 0, Part::Field(field.name.clone()), call),
            Op::ArrayLoad(_) => self.read(at, 1, Part::Element(at.operand(0).int()), call),
            Op::PutField(field) => {
                let Some(object) = at.object(1) else { return };
                let target =
                    Target::Field { object: at.view.name_of(object), name: field.name.to_string() };
                let told =
                    at.assigned(target, Type::from_descriptor(&field.descriptor), at.operand(0));
                // The compiler's own fields have a `$`.
                let told = told.filter(|_| !field.name.contains('$'));
                self.write(at, object, Part::Field(field.name.clone()), told, call);
            }
            Op::ArrayStore(_) => {
                let (Some(array), index) = (at.object(2), at.operand(1).int()) else { return };
                let memory = &at.view.memory;
                let Some(ty) = memory.shape(memory.shape_of(array)).element() else { return };
                // An initialiser keeps the array on the stack, and says itself what it stores.
                let is_initialiser = at.operands.get(3).is_some_and(|it| it.0 == at.operand(2).0);
                let target = Target::Element { array: at.view.name_of(array), index };
                let told = at.assigned(target, ty, at.operand(0)).filter(|_| !is_initialiser);
                self.write(at, array, Part::Element(index), told, call);
            }
            Op::Invoke(how, method) if at.view.program.class(&method.class).is_none() => {
                self.library_call(at, *how, method, call);
            }
            _ => {}
        }
    }

    fn library_call(&mut self, at: &At<'_>, how: Invoke, method: &MethodRef, call: &mut Call) {
        let receiver = (how != Invoke::Static).then_some(Kind::Reference);
        let parameters = descriptor::parameters(&method.descriptor).filter_map(Kind::of);
        let kinds: Vec<_> = receiver.into_iter().chain(parameters).collect();
        let from_top = kinds.iter().rev().enumerate().filter(|(_, kind)| **kind == Kind::Reference);
        let objects: Vec<Ref> = from_top.filter_map(|(depth, _)| at.object(depth)).collect();
        let is_query = &*method.class == QUERY;
        if !is_query || method.name.starts_with("answer") {
            let read = with_rows(at.view, objects.clone());
            let written = read.iter().filter_map(|&it| self.objects.get(&at.view.memory.id(it)));
            call.read.extend(written.flat_map(|parts| parts.values()));
        }
        let is_for_effect = descriptor::result(&method.descriptor) == "V"
            || matches!(at.rest.get(1).map(|it| &it.op), Some(Op::Pop | Op::Pop2));
        match (&*method.class, &*method.name) {
            (QUERY, "answer" | "answerAmong") => self.answered.push(self.workings(&call.read)),
            (QUERY, query @ ("depth" | "retained" | "used")) => {
                let told = at.counted(query).map(|fact| (at.rest[0].span, fact));
                call.read.push(self.step(call, told));
            }
            ("java/io/PrintStream", _) => self.printed.extend(&call.read),
            (_, name) if is_for_effect && !is_query && name != "<init>" => {
                // A static method is taken to act on arrays and collections, never on text.
                let acted_on =
                    objects.iter().rev().take(if receiver.is_some() { 1 } else { usize::MAX });
                for &object in acted_on.filter(|&&it| !at.view.is_string(it)) {
                    let told = (at.rest[0].span, Fact::ActedOn(at.view.label(object)));
                    self.write(at, object, Part::Whole, Some(told), call);
                }
            }
            _ => {}
        }
    }

    fn read(&self, at: &At<'_>, depth: usize, part: Part, call: &mut Call) {
        let parts = at.object(depth).and_then(|it| self.objects.get(&at.view.memory.id(it)));
        call.read.extend(
            parts.into_iter().flat_map(|it| [it.get(&part), it.get(&Part::Whole)]).flatten(),
        );
    }

    fn write(
        &mut self,
        at: &At<'_>,
        object: Ref,
        part: Part,
        told: Option<(Span, Fact)>,
        call: &Call,
    ) {
        let step = self.step(call, told);
        self.objects.entry(at.view.memory.id(object)).or_default().insert(part, step);
    }

    fn step(&mut self, call: &Call, told: Option<(Span, Fact)>) -> StepId {
        self.steps.push(Step { after: call.read.clone(), told });
        self.steps.len() - 1
    }

    /// If they are many, the last at each place stands for the others there.
    fn workings(&self, results: &[StepId]) -> Vec<Working> {
        let (mut waiting, mut told) = (BTreeSet::from_iter(results.iter().copied()), Vec::new());
        while let Some(latest) = waiting.pop_last() {
            waiting.extend(&self.steps[latest].after);
            told.extend(&self.steps[latest].told);
        }
        let mut workings: Vec<Working> = Vec::new();
        for &(span, fact) in &told {
            let later = workings.iter().position(|it| it.span == *span);
            match later.filter(|_| told.len() > MOST_WORKINGS) {
                Some(later) => workings[later].times += 1,
                None if workings.len() == MOST_WORKINGS => {}
                None => workings.push(Working { span: *span, fact: fact.clone(), times: 1 }),
            }
        }
        workings.reverse();
        workings
    }
}

fn is_choice(op: &Op) -> bool {
    use Op::{If, IfInts, IfNonNull, IfNotSame, IfNull, IfSame, Switch};
    matches!(
        op,
        If(..) | IfInts(..) | IfSame(_) | IfNotSame(_) | IfNull(_) | IfNonNull(_) | Switch(_)
    )
}

/// Whether the next instruction runs only if a choice leads to it. What follows a loop, or an `if`
/// that has no `else`, runs in any case.
fn begins_an_arm(before: &[Instruction]) -> bool {
    before.last().is_some_and(|last| match last.op {
        Op::Goto(target) => target as usize > before.len(),
        _ => is_choice(&last.op) || !last.op.falls_through(),
    })
}

/// Whoever shows a matrix also reads its rows.
fn with_rows(view: View<'_>, mut objects: Vec<Ref>) -> Vec<Ref> {
    let is_array = |class| view.class(class).is_array();
    let mut done = 0;
    while let Some(&object) = objects.get(done) {
        if view.class(view.class_of(object)).component.is_some_and(is_array) {
            let length =
                view.memory.length(object).min(MOST_ROWS.saturating_sub(objects.len()) as u32);
            let rows = (0..length).filter_map(|it| view.memory.load_ref(object, it as i32));
            objects.extend(rows.filter(|it| !it.is_null()));
        }
        done += 1;
    }
    objects
}
