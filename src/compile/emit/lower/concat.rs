//! String concatenation, by a `StringBuilder` or by `invokedynamic`.

use super::assignment::Change;
use super::{Lowering, ops};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{Fragment, join};
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Span;
use crate::program::{self, ConcatPart, Invoke, JavaString, Linkage, Op, descriptor};
use crate::settings::Release;

const BUILDER: &str = "java/lang/StringBuilder";
const STRING_DESCRIPTOR: &str = "Ljava/lang/String;";
/// The most argument slots that one call site may have.
const MAX_SLOTS: u16 = 200;

enum Operand {
    /// A string constant.
    Text(JavaString),
    /// Any other value, with its text if it is a constant.
    Value(Fragment, Type, Option<JavaString>),
}

/// One `invokedynamic`, as it fills up.
#[derive(Default)]
struct Site {
    recipe: Vec<ConcatPart>,
    parameters: Vec<String>,
    slots: u16,
    text: Vec<u16>,
}

impl Lowering<'_> {
    pub(super) fn concat(&mut self, parts: &[Expr]) -> Fragment {
        let operands = self.operands(parts);
        let change = self.joining(operands, STRING_DESCRIPTOR);
        join![change.builder, change.apply]
    }

    /// What `target += parts` does to the old value.
    pub(super) fn appending(&mut self, target: &Expr, parts: &[Expr]) -> Change {
        let mut operands = vec![Operand::Value(Fragment::default(), target.erased_type(), None)];
        operands.extend(self.operands(parts));
        self.joining(operands, &target.ty.descriptor())
    }

    fn joining(&self, operands: Vec<Operand>, result: &str) -> Change {
        if self.javac.dynamic_concat {
            return Change { builder: None, apply: dynamic(operands, result) };
        }
        let finish = ops::call(Invoke::Virtual, BUILDER, "toString", "()Ljava/lang/String;");
        Change {
            builder: Some(ops::instantiate(BUILDER, "()V", Fragment::default())),
            apply: operands.into_iter().map(append).collect::<Fragment>().then(finish),
        }
    }

    fn operands(&mut self, parts: &[Expr]) -> Vec<Operand> {
        let mut operands = Vec::new();
        let release = self.javac.runs_on;
        let are_adjacent_literals = |left: &Expr, right: &Expr| {
            let is_literal =
                |it: &Expr| it.constant().is_some() && self.as_written(it.span).starts_with('"');
            let between = Span { start: left.span.end, end: right.span.start, ..left.span };
            self.javac.merges_literals
                && is_literal(left)
                && is_literal(right)
                && !self.as_written(between).contains(['(', ')'])
        };
        for run in Vec::from_iter(parts.chunk_by(are_adjacent_literals)) {
            let part = &run[0];
            operands.push(match part.constant() {
                Some(Constant::String(_)) => Operand::Text(
                    run.iter()
                        .filter_map(|it| constant_text(it, release))
                        .flat_map(|it| it.to_vec())
                        .collect(),
                ),
                _ => Operand::Value(
                    self.value(part),
                    part.ty.erasure(),
                    constant_text(part, release),
                ),
            });
        }
        operands
    }
}

fn constant_text(part: &Expr, release: Release) -> Option<JavaString> {
    match &part.kind {
        ExprKind::Null => Some("null".encode_utf16().collect()),
        _ => Some(part.constant()?.text(&part.ty, release).into()),
    }
}

fn append(operand: Operand) -> Fragment {
    let (value, parameter) = match operand {
        Operand::Text(text) => {
            (Op::Push(program::Constant::String(text)).into(), STRING_DESCRIPTOR.into())
        }
        Operand::Value(value, ty, _) => match ty.primitive() {
            Some(Primitive::Byte | Primitive::Short) => (value, "I".into()),
            None if !ty.is_string() => (value, "Ljava/lang/Object;".into()),
            _ => (value, ty.descriptor()),
        },
    };
    let descriptor = format!("({parameter})L{BUILDER};");
    value.then(ops::call(Invoke::Virtual, BUILDER, "append", &descriptor))
}

fn dynamic(operands: Vec<Operand>, result: &str) -> Fragment {
    let (mut code, mut site, mut whole) = (Fragment::default(), Site::default(), Site::default());
    for operand in operands {
        let (value, ty) = match operand {
            Operand::Text(text) | Operand::Value(_, _, Some(text)) => {
                site.text.extend_from_slice(&text);
                continue;
            }
            Operand::Value(value, ty, None) => (value, ty),
        };
        // An object that can change is worded at once, before later operands can change it.
        let is_fixed = ty.is_string() || ty.unboxed().is_some();
        let parameter = if is_fixed { ty.descriptor() } else { STRING_DESCRIPTOR.into() };
        if site.slots + descriptor::slots(&parameter) >= MAX_SLOTS {
            code.push(std::mem::take(&mut site).finish(result));
            whole.add(STRING_DESCRIPTOR.into());
        }
        let descriptor = "(Ljava/lang/Object;)Ljava/lang/String;";
        code.push(value);
        code.push(
            (!is_fixed).then(|| ops::call(Invoke::Static, ops::STRING, "valueOf", descriptor)),
        );
        site.add(parameter);
    }
    code.push(site.finish(result));
    if whole.slots > 0 {
        whole.add(STRING_DESCRIPTOR.into());
        code.push(whole.finish(result));
    }
    code
}

impl Site {
    fn add(&mut self, parameter: String) {
        self.end_text();
        self.recipe.push(ConcatPart::Argument);
        self.slots += descriptor::slots(&parameter);
        self.parameters.push(parameter);
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.recipe.push(ConcatPart::Text(self.text.drain(..).collect()));
        }
    }

    fn finish(mut self, result: &str) -> Op {
        self.end_text();
        let descriptor = ops::method_descriptor(self.parameters, result);
        ops::dynamic("makeConcatWithConstants", descriptor, Linkage::Concat(self.recipe))
    }
}
