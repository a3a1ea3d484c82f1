//! Makes conversions explicit, and words the ones that Java doesn't allow.

use super::Checker;
use super::open::Open;
use crate::compile::typed::{Conversion, Expr, ExprKind};
use crate::compile::types::{Primitive, Type, Wildcard};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree;

impl<'t> Checker<'t> {
    /// Converts an expression to a type that it is known to convert to.
    pub(super) fn coerce(&mut self, expr: Expr, target: &Type) -> Expr {
        match (&expr.ty, target) {
            (Type::Error | Type::Void, _) | (_, Type::Error | Type::Void) => expr,
            (Type::Primitive(_), Type::Primitive(to)) => self.convert_primitive(expr, *to),
            (Type::Primitive(from), _) => {
                let primitive = target.unboxed().unwrap_or(*from);
                let boxed = self.world.boxed(&Type::Primitive(primitive));
                wrap(Conversion::Box, self.convert_primitive(expr, primitive), boxed)
            }
            (_, Type::Primitive(to)) => {
                let primitive = Type::Primitive(expr.ty.unboxed().unwrap_or(*to));
                let boxed = self.coerce(expr, &self.world.boxed(&primitive));
                self.convert_primitive(wrap(Conversion::Unbox, boxed, primitive), *to)
            }
            _ if target.is_object() => expr,
            _ if matches!(expr.kind, ExprKind::ArrayClone(_)) => {
                wrap(Conversion::Cast, expr, target.clone())
            }
            _ if self.solver.is_subtype(&expr.erased_type(), &target.erasure()) => expr,
            _ => wrap(Conversion::Cast, expr, target.clone()),
        }
    }

    /// Adds the cast that erasure needs for the JVM to see the expression's own type.
    pub(super) fn exact(&mut self, expr: Expr) -> Expr {
        let ty = expr.ty.clone();
        self.coerce(expr, &ty)
    }

    fn convert_primitive(&self, mut expr: Expr, to: Primitive) -> Expr {
        let ty = Type::Primitive(to);
        match &mut expr.kind {
            _ if expr.ty == ty => expr,
            ExprKind::Constant(value) => {
                *value = value.cast(to);
                Expr { ty, ..expr }
            }
            _ => wrap(Conversion::Primitive, expr, ty),
        }
    }

    pub(super) fn cast(
        &mut self,
        syntax: &'t tree::Expr,
        types: &[tree::Type],
        operand: &'t tree::Expr,
    ) -> Expr {
        let parts: Vec<_> = types.iter().map(|ty| self.scope.resolve(ty)).collect();
        let target = match &parts[..] {
            [only] => only.clone(),
            _ if parts.iter().all(|part| part.class().is_some()) => {
                Type::Intersection(parts.into())
            }
            _ if parts.iter().any(Type::is_error) => Type::Error,
            _ => {
                return self.fail(
                    Diagnostic::error(
                        syntax.span,
                        "only classes and interfaces can be joined by `&`",
                    )
                    .hint("cast to one type"),
                );
            }
        };
        let mut open = self.open(operand);
        let operand = if open.has_function() {
            self.require(&mut open, &target);
            self.settle(open, &target)
        } else {
            let operand = self.close(open);
            self.require_value(operand)
        };
        if !self.solver.is_castable(&operand.ty, &target) {
            self.report(self.bad_cast(&operand, &target));
        }
        let cast = self.cast_to(operand, &target);
        let ty = self.world.capture(&target);
        self.node_for(syntax, cast.kind, ty)
    }

    fn cast_to(&mut self, operand: Expr, target: &Type) -> Expr {
        let is_constant_string =
            operand.constant().is_some() && operand.ty.is_string() && target.is_string();
        let is_primitive = target.primitive().is_some();
        if operand.ty == Type::Null {
            return wrap(Conversion::Cast, operand, target.clone());
        }
        let mut cast = operand;
        if let Type::Intersection(parts) = target {
            cast = parts[1..].iter().fold(cast, |cast, part| self.coerce(cast, part));
        }
        cast = self.coerce(cast, target);
        let is_converted = matches!(&cast.kind, ExprKind::Convert { conversion, .. } if *conversion != Conversion::Box);
        if is_constant_string
            || (is_primitive && cast.constant().is_some())
            || (is_converted && cast.ty == *target)
        {
            cast
        } else {
            wrap(Conversion::Identity, cast, target.clone())
        }
    }

    fn bad_cast(&self, operand: &Expr, target: &Type) -> Diagnostic {
        let message = format!("`{}` cannot be cast to `{target}`", operand.ty);
        let diagnostic =
            Diagnostic::error(self.blame_expr(operand), message).label(has_type(&operand.ty));
        match conversion_hint(&operand.ty, target) {
            Some(hint) => diagnostic.hint(hint),
            None if operand.ty.unboxed().and(target.primitive()).is_some() => {
                diagnostic.hint(format!("unbox it first, or call its `{target}Value()`"))
            }
            None => diagnostic.hint("no value can have both types"),
        }
    }

    /// The diagnostic for an expression that doesn't convert to its target.
    pub(super) fn mismatch_of(&mut self, open: Open<'t>, target: &Type) -> Diagnostic {
        let target = self.solver.for_message(target);
        let (span, at) = open.place();
        let (ty, is_constant) = match open {
            Open::Closed(expr) => (expr.ty.clone(), expr.constant().is_some()),
            _ => (self.speculate(|checker| checker.close(open).ty), false),
        };
        let span = self.blame(span, at);
        if ty.is_void() {
            return Diagnostic::error(
                span,
                format!("expected `{target}`, but this call has no value"),
            )
            .hint("make the call a statement of its own, or have the method return something")
            .label("the method is `void`");
        }
        if let (Some(from), Some(to)) = (ty.primitive(), target.primitive())
            && from.is_numeric()
            && to.is_numeric()
        {
            let diagnostic = Diagnostic::error(
                span,
                format!("`{ty}` does not fit in `{target}` without a cast"),
            )
            .label(has_type(&ty));
            return diagnostic.hint(match to {
                Primitive::Float if is_constant => {
                    "write an `f` after the number to make it a `float`".into()
                }
                _ => format!(
                    "write `({target})` before it if losing part of the value is what you want"
                ),
            });
        }
        let diagnostic = Diagnostic::error(span, format!("expected `{target}`, found `{ty}`"))
            .label(has_type(&ty));
        let hint = wildcard_hint(&ty, &target)
            .or_else(|| conversion_hint(&ty, &target))
            .or_else(|| self.subtype_hint(&ty, &target));
        diagnostic.hint(
            hint.unwrap_or_else(|| "change the value, or the type that is declared for it".into()),
        )
    }

    fn subtype_hint(&mut self, from: &Type, to: &Type) -> Option<String> {
        if let (Some(class), [wanted]) = (to.class(), to.args())
            && let [found] = from.as_super(class)?.args()
            && !matches!(wanted, Type::Wildcard(_))
            && self.solver.is_subtype(found, wanted)
        {
            let wider = if wanted.is_object() {
                Wildcard::unbounded()
            } else {
                Wildcard::extending(wanted.clone())
            };
            return Some(format!(
                "type arguments must match exactly; `{class}<{wider}>` would accept it"
            ));
        }
        let is_downcast =
            *from != Type::Null && self.solver.is_subtype(&self.world.boxed(to), from);
        is_downcast
            .then(|| format!("if you know that the value is of that type, cast it with `({to})`"))
    }
}

pub fn wrap(conversion: Conversion, operand: Expr, ty: Type) -> Expr {
    let (span, at) = (operand.span, operand.at);
    Expr { kind: ExprKind::Convert { conversion, operand: Box::new(operand) }, ty, span, at }
}

pub fn has_type(ty: &Type) -> String {
    if *ty == Type::Null { "this is `null`".into() } else { format!("this has type `{ty}`") }
}

fn conversion_hint(from: &Type, to: &Type) -> Option<String> {
    Some(match (from.unboxed(), to.unboxed()) {
        (None, Some(_)) if *from == Type::Null => {
            format!("`{to}` is primitive, so it always has a value")
        }
        (None, Some(Primitive::Char)) if from.is_string() => {
            "a `char` is written in single quotes, or taken with `charAt`".into()
        }
        (None, Some(to)) if from.is_string() => {
            let (class, word) = (to.box_name().rsplit('/').next()?, to.keyword());
            format!(
                "read the text with `{class}.parse{}{}(…)`",
                word[..1].to_uppercase(),
                &word[1..]
            )
        }
        (Some(_), None) if to.is_string() => "turn it into text with `String.valueOf(…)`".into(),
        (Some(_), Some(Primitive::Boolean)) => {
            "a number is no truth value in Java; compare it, with `==` or `!=`".into()
        }
        (Some(Primitive::Boolean), Some(_)) => {
            "a truth value is no number in Java; choose one with `? 1 : 0`".into()
        }
        (Some(_), Some(primitive)) if to.is_reference() => {
            format!(
                "only `{0}` is boxed to `{to}`; cast it with `({0})` first",
                primitive.keyword()
            )
        }
        _ => return None,
    })
}

fn wildcard_hint(from: &Type, to: &Type) -> Option<String> {
    let captured = |ty: &Type| match ty {
        Type::Variable(variable) => variable.captured().cloned(),
        _ => None,
    };
    match (captured(from), captured(to)) {
        (_, Some(wildcard)) if !matches!(*wildcard, Wildcard::Super(_)) => Some(format!(
            "`{wildcard}` stands for one unknown type, so only `null` can be put in; use `? super` to add"
        )),
        (Some(wildcard), _) if !matches!(*wildcard, Wildcard::Extends(_)) => Some(format!(
            "what is read from `{wildcard}` is only known to be an `Object`; use `? extends` to read"
        )),
        _ => None,
    }
}
