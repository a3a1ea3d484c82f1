//! The expressions whose type is their own, whatever their context.

use super::Checker;
use super::conversions::has_type;
use crate::compile::constant::Constant;
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, ExprKind as Syntax, Literal};

impl<'t> Checker<'t> {
    pub(super) fn standalone(&mut self, syntax: &'t tree::Expr) -> Expr {
        match &syntax.kind {
            Syntax::Literal(literal) => self.literal(syntax, literal),
            Syntax::Name(_) | Syntax::Field { .. } => {
                let meaning = self.meaning(syntax);
                self.value_of(meaning, syntax)
            }
            Syntax::This(qualifier) => self.this(syntax, qualifier.as_ref()),
            Syntax::Super(_) => self.fail(
                Diagnostic::error(syntax.span, "`super` is no value by itself")
                    .hint("write `this`, or `super.name`"),
            ),
            Syntax::ClassLiteral(written) => self.class_literal(syntax, written),
            Syntax::Index { array, index } => {
                let element = self.index(syntax, array, index);
                self.captured(element)
            }
            Syntax::NewArray(new) => self.new_array(syntax, new),
            Syntax::ArrayInitializer(_) => self.fail(
                Diagnostic::error(syntax.span, "an array initialiser needs an array type to go by")
                    .hint("name the type, as in `new int[] {1, 2}`"),
            ),
            Syntax::Unary { op, operand } => self.unary(syntax, *op, operand),
            Syntax::Step { increment, prefix, target } => {
                self.step(syntax, *increment, *prefix, target)
            }
            Syntax::Binary { op, left, right } => self.binary(syntax, *op, left, right),
            Syntax::Assign { op: None, target, value } => self.assignment(syntax, target, value),
            Syntax::Assign { op: Some(op), target, value } => {
                self.compound_assignment(syntax, *op, target, value)
            }
            Syntax::Cast { types, operand } => self.cast(syntax, types, operand),
            Syntax::InstanceOf { operand, ty } => self.instance_of(syntax, operand, ty),
            Syntax::Matches { operand, pattern } => self.matches(syntax, operand, pattern),
            Syntax::Parenthesized(_)
            | Syntax::Call(_)
            | Syntax::New(_)
            | Syntax::Conditional { .. }
            | Syntax::Lambda(_)
            | Syntax::MethodRef(_)
            | Syntax::Switch(_) => self.expr(syntax),
        }
    }

    pub(super) fn condition(&mut self, syntax: &'t tree::Expr) -> Expr {
        self.expr_as(syntax, &Type::BOOLEAN)
    }

    /// Gives an expression that is read the capture of its type.
    pub(super) fn captured(&self, mut expr: Expr) -> Expr {
        if expr.ty.is_too_large() {
            let diagnostic = Diagnostic::error(
                self.blame_expr(&expr),
                "this expression's type has grown too large to check",
            );
            return self
                .fail(diagnostic.hint("give a variable on the way a simpler declared type").gap());
        }
        expr.ty = self.world.capture(&self.world.upper_bound(&expr.ty));
        expr
    }

    fn literal(&self, syntax: &tree::Expr, literal: &Literal) -> Expr {
        let (value, primitive) = match *literal {
            Literal::Null => return self.node_for(syntax, ExprKind::Null, Type::Null),
            Literal::String(ref text) => {
                return self.node_for(
                    syntax,
                    ExprKind::Constant(Constant::String(text.clone())),
                    self.world.string(),
                );
            }
            Literal::Boolean(value) => (Constant::Boolean(value), Primitive::Boolean),
            Literal::Char(value) => (Constant::Int(value.into()), Primitive::Char),
            Literal::Int(value) => (Constant::Int(value), Primitive::Int),
            Literal::Long(value) => (Constant::Long(value), Primitive::Long),
            Literal::Float(value) => (Constant::Float(value), Primitive::Float),
            Literal::Double(value) => (Constant::Double(value), Primitive::Double),
        };
        self.node_for(syntax, ExprKind::Constant(value), Type::Primitive(primitive))
    }

    fn class_literal(&self, syntax: &tree::Expr, written: &tree::Type) -> Expr {
        let ty = self.scope.resolve(written);
        let instance = match innermost(&ty) {
            Type::Error => return self.wrong(syntax.span),
            Type::Variable(variable) => {
                let message = format!(
                    "the type parameter `{variable}` has no `Class` object, since it is erased"
                );
                return self.fail(
                    Diagnostic::error(syntax.span, message)
                        .hint(format!("take a `Class<{variable}>` as a parameter")),
                );
            }
            Type::Void => self.world.core("java/lang/Void"),
            _ => self.world.boxed(&ty.erasure()),
        };
        self.node_for(
            syntax,
            ExprKind::ClassLiteral(ty.erasure()),
            self.world.core_of("java/lang/Class", instance),
        )
    }

    pub(super) fn index(
        &mut self,
        syntax: &tree::Expr,
        array: &'t tree::Expr,
        index: &'t tree::Expr,
    ) -> Expr {
        let array = self.value(array);
        let index = Box::new(self.expr_as(index, &Type::INT));
        match array_element(&array.ty) {
            Some(element) => {
                let array = Box::new(self.exact(array));
                self.node_for(syntax, ExprKind::Index { array, index }, element)
            }
            None if array.ty.is_error() => array,
            None => {
                let message =
                    format!("only an array can be indexed, and `{}` is not one", array.ty);
                let diagnostic = Diagnostic::error(self.blame_syntax(syntax), message)
                    .label(has_type(&array.ty))
                    .hint("remove the `[…]`");
                self.fail(match array.ty.class() {
                    Some(class) if class.is("java/lang/String") => {
                        diagnostic.hint("use `charAt(…)`")
                    }
                    Some(_) if !self.world.methods_of(&array.ty, "get").is_empty() => {
                        diagnostic.hint("use `get(…)`")
                    }
                    _ => diagnostic,
                })
            }
        }
    }

    fn new_array(&mut self, syntax: &'t tree::Expr, new: &'t tree::NewArray) -> Expr {
        let ty = self.scope.resolve(&new.ty);
        if let Some(elements) = &new.elements {
            return self.array_literal(syntax, elements, &ty);
        }
        self.check_array_creation(syntax, &ty);
        let lengths = new.lengths.iter().map(|length| self.expr_as(length, &Type::INT)).collect();
        self.node_for(syntax, ExprKind::NewArray { lengths }, ty)
    }

    pub(super) fn array_literal(
        &mut self,
        syntax: &tree::Expr,
        elements: &'t [tree::Expr],
        ty: &Type,
    ) -> Expr {
        let element = ty.element().unwrap_or(&Type::Error);
        if element.is_error() && !ty.is_error() {
            let message =
                format!("`{ty}` is not an array type, so it cannot take an array initialiser");
            self.report(
                Diagnostic::error(syntax.span, message).hint(format!("did you mean `{ty}[]`?")),
            );
        }
        self.check_array_creation(syntax, ty);
        let elements = elements.iter().map(|it| self.expr_as(it, element)).collect();
        self.node_for(syntax, ExprKind::ArrayLiteral(elements), ty.clone())
    }

    pub(super) fn check_array_creation(&self, syntax: &tree::Expr, ty: &Type) {
        if ty.element().is_some() && !ty.is_reifiable() && !ty.has_errors() {
            let message = format!(
                "an array of `{}` cannot be created, since that type is erased",
                innermost(ty)
            );
            let hint =
                format!("create `{}` and cast it with `({ty})`, or use a list", ty.erasure());
            self.report(Diagnostic::error(syntax.span, message).hint(hint));
        }
    }
}

fn innermost(ty: &Type) -> &Type {
    ty.element().map_or(ty, innermost)
}

/// The element type of an array, also of one behind a captured wildcard.
pub fn array_element(ty: &Type) -> Option<Type> {
    match ty {
        Type::Variable(variable) => array_element(&variable.upper()),
        _ => ty.element().cloned(),
    }
}
