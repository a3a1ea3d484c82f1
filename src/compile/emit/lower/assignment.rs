//! Reading and changing variables, fields and array elements.

use super::accessor::{Request, Symbol, purpose};
use super::capture::Capture;
use super::expression::arithmetic;
use super::{Lowering, load, ops};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{Fragment, Node, Variable, join};
use crate::compile::symbols::{Class, Field};
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::{Primitive, Type};
use crate::compile::walk::{self, Part};
use crate::program::{Arithmetic, Kind, Op};

/// Which of a place's values an assignment leaves on the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Old,
    New,
}

/// How a compound assignment gets from the old value to the new.
pub struct Change {
    /// Pushes a `StringBuilder`, which must lie under the old value.
    pub builder: Option<Fragment>,
    pub apply: Fragment,
}

#[derive(Clone)]
struct Place {
    site: Site,
    /// Erased.
    ty: Type,
    /// Runs once, before all else.
    setup: Fragment,
    /// Each pushes one slot: a receiver, or an array and an index.
    operands: Vec<Fragment>,
}

#[derive(Clone)]
enum Site {
    Variable(Variable),
    Element,
    Field {
        field: Field,
        qualifier: Class,
    },
    /// A field that only an accessor in `host` can reach.
    Remote {
        field: Field,
        host: Class,
        through_super: bool,
    },
}

/// An arithmetic compound assignment, `++` or `--`.
#[derive(Clone, Copy)]
struct Operation {
    operator: Arithmetic,
    /// The type in which it computes.
    operand: Primitive,
}

impl Lowering<'_> {
    /// Pushes the value of a field or an array element.
    pub(super) fn read(&mut self, target: &Expr) -> Fragment {
        let place = self.place(target, false);
        let get = self.get(&place);
        place.setup.then(Fragment::from_iter(place.operands)).then(get)
    }

    /// `None` if the expression is no assignment of any kind.
    pub(super) fn assignment(&mut self, expr: &Expr, keep: Keep) -> Option<Fragment> {
        Some(match &expr.kind {
            ExprKind::Assign { target, value } => {
                let place = self.place(target, false);
                let (value, put) = (self.value(value), self.put(&place, keep));
                join![place.setup, Fragment::from_iter(place.operands), value, put]
            }
            ExprKind::CompoundAssign { op, operand, target, value } => {
                let operation = Operation { operator: arithmetic(*op)?, operand: *operand };
                self.compound(target, operation, value, keep)
            }
            ExprKind::ConcatAssign { target, parts } => {
                let spelled_out = self.is_remote(target) || self.is_nested_update(parts, target);
                let place = self.place(target, spelled_out);
                let change = self.appending(target, parts);
                self.update(place, change, keep, spelled_out)
            }
            ExprKind::Increment { target, delta, prefix } => {
                let operator = if *delta > 0 { Arithmetic::Add } else { Arithmetic::Sub };
                let operand = target.ty.unboxed()?.promoted_with(Primitive::Int);
                self.step(target, Operation { operator, operand }, *prefix, keep)
            }
            _ => return None,
        })
    }

    fn compound(
        &mut self,
        target: &Expr,
        operation: Operation,
        value: &Expr,
        keep: Keep,
    ) -> Fragment {
        let is_remote = self.is_remote(target);
        let spelled_out = target.ty.is_reference()
            || (is_remote && !self.javac.compound_accessors)
            || self.is_nested_update(std::slice::from_ref(value), target);
        let place = self.place(target, spelled_out);
        if let Some(Constant::Int(amount)) = value.constant()
            && let Some(code) = adjust_variable(&place, operation, *amount, keep)
        {
            return code;
        }
        let argument = self.right_operand(operation.operator, value);
        if is_remote && !spelled_out {
            let parameter = match operation.operator {
                Arithmetic::Shl | Arithmetic::Shr | Arithmetic::Ushr => Primitive::Int,
                _ => operation.operand,
            };
            let purpose = purpose::UPDATE + 2 * opcode_after_iadd(operation);
            let call = self.remotely(
                &place,
                purpose,
                Some(Type::Primitive(parameter)),
                |it, place, argument| {
                    let change = operation.change(&place.ty, &place.ty, argument);
                    it.update(place, change, Keep::New, false)
                },
            );
            return finish_remote(place, argument.then(call), keep);
        }
        let change = operation.change(&place.ty, &target.ty, argument);
        self.update(place, change, keep, spelled_out)
    }

    /// `++` or `--`.
    fn step(&mut self, target: &Expr, operation: Operation, prefix: bool, keep: Keep) -> Fragment {
        let is_boxed = target.ty.is_reference();
        let place = self.place(target, is_boxed);
        let change =
            operation.change(&place.ty, &target.ty, ops::number(1, operation.operand).into());
        if is_boxed && !prefix {
            return self
                .step_box_later(place, change, &target.ty)
                .then(drop_unless(keep, &target.ty));
        }
        let result = if prefix { Keep::New } else { Keep::Old };
        if !is_boxed && matches!(place.site, Site::Remote { .. }) {
            let is_down = operation.operator == Arithmetic::Sub;
            let purpose = purpose::STEP + 4 * u8::from(!prefix) + 2 * u8::from(is_down);
            let call = self.remotely(&place, purpose, None, |it, place, _| {
                it.update(place, change, result, false)
            });
            return finish_remote(place, call.into(), keep);
        }
        let keep = if keep == Keep::Nothing { keep } else { result };
        adjust_variable(&place, operation, 1, keep)
            .unwrap_or_else(|| self.update(place, change, keep, is_boxed))
    }

    /// `box++`, which saves the old box in a slot.
    fn step_box_later(&mut self, mut place: Place, change: Change, ty: &Type) -> Fragment {
        let setup = std::mem::take(&mut place.setup);
        let old = Fragment::from_iter(place.operands.clone()).then(self.get(&place));
        let (old, save) = self.set_aside(ty, old.then(ops::cast(&place.ty, ty)));
        let update = if self.javac.keeps_incremented_box {
            let new = self.update(place, change, Keep::New, true);
            self.set_aside(ty, new).1
        } else {
            self.update(place, change, Keep::Nothing, true)
        };
        join![setup, save, update, load(&old)].scoped()
    }

    /// Either copies the place's operands on the stack or, spelled out as `x = x + y`, pushes
    /// them twice.
    fn update(&mut self, place: Place, change: Change, keep: Keep, spelled_out: bool) -> Fragment {
        let has_temporaries = spelled_out && !place.setup.0.is_empty();
        let count = place.operands.len();
        let get = self.get(&place);
        let (keep_old, put) = match keep {
            Keep::Old => (ops::duplicate(slots(&place.ty), count), Keep::Nothing),
            _ if has_temporaries => (None, Keep::New),
            _ => (None, keep),
        };
        let put = self.put(&place, put);
        let operands = Fragment::from_iter(place.operands);
        let start = if spelled_out {
            join![operands.clone(), change.builder, operands]
        } else {
            let copy = ops::duplicate(count, change.builder.is_some().into());
            join![change.builder, operands, copy]
        };
        let code = join![place.setup, start, get, keep_old, change.apply, put];
        if has_temporaries { code.scoped().then(drop_unless(keep, &place.ty)) } else { code }
    }

    fn is_nested_update(&self, values: &[Expr], target: &Expr) -> bool {
        self.javac.spells_out_nested_updates && changes(values, target)
    }

    fn is_remote(&self, target: &Expr) -> bool {
        self.host_for(target).is_some()
    }

    fn host_for(&self, target: &Expr) -> Option<Class> {
        let ExprKind::Field(access) = &target.kind else { return None };
        let member = Symbol::Field(access.field.clone());
        self.accessor_host(&member, access.receiver.as_deref(), access.through_super)
    }

    /// If it must be `repeatable`, operands that could change or act are kept in slots.
    fn place(&mut self, target: &Expr, repeatable: bool) -> Place {
        let mut setup = Fragment::default();
        let (site, operands): (Site, Vec<&Expr>) = match &target.kind {
            ExprKind::Index { array, index } => (Site::Element, vec![array, index]),
            ExprKind::Field(access) => {
                let (field, through_super) = (access.field.clone(), access.through_super);
                let mut receiver = access.receiver.as_deref();
                if let Some(ignored) = receiver.take_if(|_| field.is_static()) {
                    setup = self.value(ignored).then(Op::Pop);
                }
                let site = match self.host_for(target) {
                    Some(host) => Site::Remote { field, host, through_super },
                    None => Site::Field { field, qualifier: access.qualifier.clone() },
                };
                (site, receiver.into_iter().collect())
            }
            _ => (Site::Variable(self.assigned_variable(target)), Vec::new()),
        };
        let operand = |operand: &Expr| {
            let value = self.value(operand);
            if !repeatable || self.is_stable(operand) {
                return value;
            }
            let (temporary, save) = self.set_aside(&operand.ty, value);
            setup.push(save);
            load(&temporary).into()
        };
        let operands = operands.into_iter().map(operand).collect();
        Place { site, ty: target.erased_type(), setup, operands }
    }

    fn assigned_variable(&mut self, target: &Expr) -> Variable {
        let variable = match &target.kind {
            ExprKind::Local(local) => self.variables.get(local).cloned(),
            _ => None,
        };
        self.reach(&variable.expect("the checker lets only variables be assigned"))
    }

    fn is_stable(&self, operand: &Expr) -> bool {
        let is_written = || self.as_written(operand.span).ends_with("this");
        match &operand.kind {
            ExprKind::Constant(_) => true,
            ExprKind::This => !self.javac.copies_this || !is_written(),
            ExprKind::Outer(_) => !is_written(),
            ExprKind::Local(local) => {
                local.is_final && self.variable_for(&Capture::Local(local.clone())).is_some()
            }
            _ => false,
        }
    }

    /// Replaces the place's operands with its value.
    fn get(&mut self, place: &Place) -> Fragment {
        match &place.site {
            Site::Variable(variable) => load(variable).into(),
            Site::Element => Op::ArrayLoad(ops::element(&place.ty)).into(),
            Site::Field { field, qualifier } => {
                let op = if field.is_static() { Op::GetStatic } else { Op::GetField };
                op(ops::declared_field(qualifier, field)).into()
            }
            Site::Remote { .. } => {
                let read = |it: &mut Self, place: Place, _| {
                    Fragment::from_iter(place.operands.clone()).then(it.get(&place))
                };
                self.remotely(place, purpose::USE, None, read).into()
            }
        }
    }

    /// Stores the top operand, with the place's operands under it.
    fn put(&mut self, place: &Place, keep: Keep) -> Fragment {
        let store: Fragment = match &place.site {
            Site::Variable(variable) => Node::Store(variable.clone()).into(),
            Site::Element => Op::ArrayStore(ops::element(&place.ty)).into(),
            Site::Field { field, qualifier } => {
                let op = if field.is_static() { Op::PutStatic } else { Op::PutField };
                op(ops::declared_field(qualifier, field)).into()
            }
            Site::Remote { .. } => {
                let write = |it: &mut Self, place: Place, value| {
                    let put = it.put(&place, Keep::New);
                    join![Fragment::from_iter(place.operands), value, put]
                };
                let call = self.remotely(place, purpose::WRITE, Some(place.ty.clone()), write);
                return join![call, drop_unless(keep, &place.ty)];
            }
        };
        let copy = ops::duplicate(slots(&place.ty), place.operands.len());
        join![copy.filter(|_| keep != Keep::Nothing), store]
    }

    /// The call of an accessor of a remote field. `body` gets the field as the accessor sees it,
    /// and the code that pushes its argument.
    fn remotely(
        &mut self,
        place: &Place,
        purpose: u8,
        parameter: Option<Type>,
        body: impl FnOnce(&mut Self, Place, Fragment) -> Fragment,
    ) -> Op {
        let Site::Remote { field, host, through_super } = &place.site else { return Op::Nop };
        let request = Request {
            member: Symbol::Field(field.clone()),
            host,
            purpose,
            through_super: *through_super && field.owner != *host,
            parameters: parameter.iter().map(Type::descriptor).collect(),
            result: place.ty.descriptor(),
        };
        let qualifier = if request.through_super { &field.owner } else { host };
        let site = Site::Field { field: field.clone(), qualifier: qualifier.clone() };
        self.accessor(request, |it, receiver, others| {
            let (ty, operands) = (place.ty.clone(), receiver.into_iter().collect());
            let place = Place { site, ty, setup: Fragment::default(), operands };
            body(it, place, others.iter().map(load).collect())
        })
    }
}

impl Operation {
    /// For a place whose erased type is `stored`, and whose type in the source is `declared`.
    fn change(self, stored: &Type, declared: &Type, argument: Fragment) -> Change {
        let primitive = declared.unboxed().unwrap_or(self.operand);
        let is_boxed = declared.is_reference();
        let is_generic = is_boxed && stored.unboxed().is_none();
        let kind = ops::primitive_element(self.operand).kind();
        let apply = join![
            is_generic.then(|| Op::CheckCast(primitive.box_name().into())),
            is_boxed.then(|| ops::unboxing(primitive)),
            ops::convert(primitive, self.operand),
            argument,
            Op::Arithmetic(kind, self.operator),
            ops::convert(self.operand, primitive),
            is_boxed.then(|| ops::boxing(primitive)),
        ];
        Change { builder: None, apply }
    }
}

fn slots(ty: &Type) -> usize {
    ops::kind(ty).map_or(0, Kind::slots).into()
}

fn drop_unless(keep: Keep, ty: &Type) -> Option<Op> {
    ops::discard(ty).filter(|_| keep == Keep::Nothing)
}

fn finish_remote(place: Place, call: Fragment, keep: Keep) -> Fragment {
    join![place.setup, Fragment::from_iter(place.operands), call, drop_unless(keep, &place.ty)]
}

/// Adds a constant to an `int`, `short`, `char` or `byte` variable, by `iinc` where that fits.
fn adjust_variable(
    place: &Place,
    operation: Operation,
    amount: i32,
    keep: Keep,
) -> Option<Fragment> {
    let (Site::Variable(variable), Some(primitive)) = (&place.site, place.ty.primitive()) else {
        return None;
    };
    let amount = match (operation.operator, operation.operand) {
        (Arithmetic::Add, Primitive::Int) => amount,
        (Arithmetic::Sub, Primitive::Int) => amount.wrapping_neg(),
        _ => return None,
    };
    let adjust = match i16::try_from(amount) {
        Ok(small) if primitive == Primitive::Int => Node::Increment(variable.clone(), small).into(),
        _ => {
            let operator = if amount < 0 { Arithmetic::Sub } else { Arithmetic::Add };
            let sum = join![ops::int(amount.wrapping_abs()), Op::Arithmetic(Kind::Int, operator)];
            let narrow = ops::convert(Primitive::Int, primitive);
            join![load(variable), sum, narrow, Node::Store(variable.clone())]
        }
    };
    let kept = |when| (keep == when).then(|| load(variable));
    Some(join![kept(Keep::Old), adjust, kept(Keep::New)])
}

/// How far the operation's opcode lies behind `iadd`, which numbers its accessor.
fn opcode_after_iadd(operation: Operation) -> u8 {
    let first = match operation.operator {
        basic @ (Arithmetic::Add | Arithmetic::Sub | Arithmetic::Mul) => 4 * basic as u8,
        basic @ (Arithmetic::Div | Arithmetic::Rem) => 4 * basic as u8,
        bitwise => 24 + 2 * (bitwise as u8 - Arithmetic::Shl as u8),
    };
    first + ops::primitive_element(operation.operand).kind() as u8
}

/// Whether one of `values` updates the field that is `target`. javac counts `-x` and `!x` too.
fn changes(values: &[Expr], target: &Expr) -> bool {
    let field = |expr: &Expr| match &expr.kind {
        ExprKind::Field(access) => Some(access.field.clone()),
        _ => None,
    };
    let Some(changed) = field(target) else { return false };
    values.iter().flat_map(|value| walk::parts(Part::Expr(value))).any(|part| match part {
        Part::Expr(Expr {
            kind:
                ExprKind::CompoundAssign { target, .. }
                | ExprKind::ConcatAssign { target, .. }
                | ExprKind::Increment { target, .. }
                | ExprKind::Unary { operand: target, .. },
            ..
        }) => field(target).is_some_and(|it| it == changed),
        _ => false,
    })
}
