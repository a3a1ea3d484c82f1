//! The messages of `NullPointerException`s that say what failed and what was null.

use std::rc::Rc;

use crate::program::{Constant, Element, Method, MethodRef, Op, Target, descriptor};

/// HotSpot follows an expression back through this many steps.
const DETAIL: u32 = 5;

/// The message for a null operand of the instruction at `index`. Variables have their `names`
/// only in code compiled with `-g`, as the JDK's own is.
pub fn describe(method: &Method, index: Target, names: bool) -> Option<String> {
    let code = method.code.as_ref()?;
    let op = &code.instructions.get(index as usize)?.op;
    let action = action(op)?;
    let origins = Origins::of(method, names)?;
    // Whatever fails on null does so on its deepest operand.
    let source = origins.source(index, op.stack_effect().0 - 1);
    Some(match source.and_then(|source| Some((source, origins.expression(source, DETAIL)?))) {
        Some((source, text)) if matches!(origins.op(source), Op::Invoke(..)) => {
            format!("{action} because the return value of \"{text}\" is null")
        }
        Some((_, text)) => format!("{action} because \"{text}\" is null"),
        None => action,
    })
}

fn action(op: &Op) -> Option<String> {
    let kind = |element: Element| match element {
        Element::Boolean | Element::Byte => "byte/boolean",
        _ => element.keyword().unwrap_or("object"),
    };
    Some(match op {
        Op::GetField(field) => format!("Cannot read field \"{}\"", field.name),
        Op::PutField(field) => format!("Cannot assign field \"{}\"", field.name),
        Op::Invoke(_, method) => format!("Cannot invoke \"{}\"", signature(method)),
        Op::ArrayLoad(element) => format!("Cannot load from {} array", kind(*element)),
        Op::ArrayStore(element) => format!("Cannot store to {} array", kind(*element)),
        Op::ArrayLength => "Cannot read the array length".to_owned(),
        Op::MonitorEnter => "Cannot enter synchronized block".to_owned(),
        Op::MonitorExit => "Cannot exit synchronized block".to_owned(),
        Op::Throw => "Cannot throw exception".to_owned(),
        _ => return None,
    })
}

fn signature(method: &MethodRef) -> String {
    // HotSpot shortens a parameter's type by its prefix, so `StringBuilder` loses its package too.
    let shorten = |name: String| match name.strip_prefix("java.lang.") {
        Some(rest) if rest.starts_with("Object") || rest.starts_with("String") => rest.to_owned(),
        _ => name,
    };
    let parameters = descriptor::parameters(&method.descriptor).map(descriptor::java_name);
    let parameters: Vec<String> = parameters.map(shorten).collect();
    format!("{}.{}({})", class_name(&method.class), method.name, parameters.join(", "))
}

fn class_name(name: &str) -> String {
    match name {
        "java/lang/Object" => "Object".to_owned(),
        "java/lang/String" => "String".to_owned(),
        _ => name.replace('/', "."),
    }
}

/// For each instruction, the instruction that pushed each slot of its operand stack.
struct Origins<'a> {
    method: &'a Method,
    names: bool,
    code: &'a crate::program::Code,
    before: Vec<Option<Snapshot>>,
}

#[derive(Clone, Default)]
struct Snapshot {
    /// `None` where paths disagree.
    stack: Rc<Vec<Option<Target>>>,
    /// A bit for each of the first 64 locals that has been stored to.
    written: u64,
}

impl<'a> Origins<'a> {
    fn of(method: &'a Method, names: bool) -> Option<Origins<'a>> {
        let code = method.code.as_ref()?;
        let mut origins =
            Origins { method, names, code, before: vec![None; code.instructions.len()] };
        origins.merge(0, &Snapshot::default());
        for handler in &code.handlers {
            origins.merge(handler.target, &Snapshot { stack: Rc::new(vec![None]), written: 0 });
        }
        for (index, instruction) in (0..).zip(&code.instructions) {
            let Some(before) = origins.before[index as usize].clone() else { continue };
            let op = &instruction.op;
            let after = before.after(index, op);
            let next = op.targets().chain(op.falls_through().then_some(index + 1));
            next.filter(|&it| it > index).for_each(|it| origins.merge(it, &after));
        }
        Some(origins)
    }

    fn merge(&mut self, target: Target, arriving: &Snapshot) {
        let Some(known) = self.before.get_mut(target as usize) else { return };
        let known = known.get_or_insert_with(|| arriving.clone());
        known.written |= arriving.written;
        if known.stack != arriving.stack {
            let pairs = known.stack.iter().zip(&*arriving.stack);
            known.stack = Rc::new(pairs.map(|(a, b)| a.filter(|_| a == b)).collect());
        }
    }

    fn op(&self, index: Target) -> &Op {
        &self.code.instructions[index as usize].op
    }

    /// What pushed the operand that is so many slots below the top before `index`.
    fn source(&self, index: Target, below_top: u16) -> Option<Target> {
        *self.before[index as usize].as_ref()?.stack.iter().rev().nth(below_top.into())?
    }

    fn expression(&self, index: Target, detail: u32) -> Option<String> {
        let detail = detail.checked_sub(1)?;
        let operand = |below_top, detail| self.expression(self.source(index, below_top)?, detail);
        Some(match self.op(index) {
            Op::Null => "null".to_owned(),
            Op::Push(constant @ Constant::Int(value)) if constant.is_immediate() => {
                value.to_string()
            }
            Op::Load(_, slot) => self.local(index, *slot),
            Op::GetStatic(field) => format!("{}.{}", class_name(&field.class), field.name),
            Op::GetField(field) => match operand(0, detail) {
                Some(object) => format!("{object}.{}", field.name),
                None => field.name.to_string(),
            },
            Op::ArrayLoad(Element::Int | Element::Reference) => format!(
                "{}[{}]",
                operand(1, detail).as_deref().unwrap_or("<array>"),
                operand(0, detail + 1).as_deref().unwrap_or("...")
            ),
            Op::Invoke(_, method) => signature(method),
            _ => return None,
        })
    }

    fn local(&self, index: Target, slot: u16) -> String {
        let mut variables = self.code.locals.iter().filter(|_| self.names);
        if let Some(variable) = variables.find(|it| it.slot == slot && it.live.contains(&index)) {
            return variable.name.to_string();
        }
        let written = self.before[index as usize].as_ref().map_or(0, |it| it.written);
        if slot < 64 && written & 1 << slot == 0 {
            let mut next = u16::from(!self.method.is_static());
            if slot < next {
                return "this".to_owned();
            }
            for (number, parameter) in (1..).zip(descriptor::parameters(&self.method.descriptor)) {
                next += descriptor::slots(parameter);
                if slot < next {
                    return format!("<parameter{number}>");
                }
            }
        }
        format!("<local{slot}>")
    }
}

impl Snapshot {
    fn after(mut self, index: Target, op: &Op) -> Snapshot {
        let (pops, pushes) = op.stack_effect();
        let stack = Rc::make_mut(&mut self.stack);
        let popped = stack.split_off(stack.len().saturating_sub(pops.into()));
        match *op {
            Op::Dup | Op::DupX1 | Op::DupX2 | Op::Dup2 | Op::Dup2X1 | Op::Dup2X2 => {
                let copied = usize::from(pushes - pops);
                stack.extend(popped[popped.len().saturating_sub(copied)..].iter().chain(&popped));
            }
            Op::CheckCast(_) => stack.extend(popped),
            Op::Store(_, slot) if slot < 64 => self.written |= 1 << slot,
            _ => stack.extend((0..pushes).map(|_| Some(index))),
        }
        self
    }
}
