//! `instanceof`, patterns, and the scope of their variables.

use super::Checker;
use super::conversions::has_type;
use super::directives::side_operand;
use super::inapplicable::counted;
use super::locals::new_local;
use crate::compile::symbols::{Class, ClassKind, Local, LocalKind};
use crate::compile::typed::{BinaryOp, ComponentPattern, Expr, ExprKind, Pattern, UnaryOp};
use crate::compile::types::{Type, Wildcard};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, PatternKind, TypeKind};

/// The pattern variables that have a value when the condition has this outcome.
pub fn bindings(condition: &Expr, outcome: bool) -> Vec<Local> {
    let joins = if outcome { BinaryOp::And } else { BinaryOp::Or };
    match &condition.kind {
        ExprKind::Matches { pattern, .. } if outcome => pattern.bindings(),
        ExprKind::Unary { op: UnaryOp::Not, operand } => bindings(operand, !outcome),
        ExprKind::Binary { op, left, right } if *op == joins => {
            let mut all = bindings(left, outcome);
            all.append(&mut bindings(right, outcome));
            all
        }
        _ => side_operand(condition).map(|operand| bindings(operand, outcome)).unwrap_or_default(),
    }
}

impl<'t> Checker<'t> {
    pub(super) fn instance_of(
        &mut self,
        syntax: &tree::Expr,
        operand: &'t tree::Expr,
        ty: &tree::Type,
    ) -> Expr {
        let (operand, test) = (Box::new(self.tested_object(operand)), self.scope.resolve(ty));
        self.check_test(&operand.ty, &test, ty.span);
        self.node_for(syntax, ExprKind::InstanceOf { operand, test }, Type::BOOLEAN)
    }

    pub(super) fn matches(
        &mut self,
        syntax: &tree::Expr,
        operand: &'t tree::Expr,
        pattern: &tree::Pattern,
    ) -> Expr {
        let operand = self.tested_object(operand);
        let pattern = Box::new(self.nested(|checker| checker.top_pattern(pattern, &operand.ty)));
        self.node_for(
            syntax,
            ExprKind::Matches { operand: Box::new(operand), pattern },
            Type::BOOLEAN,
        )
    }

    fn tested_object(&mut self, syntax: &'t tree::Expr) -> Expr {
        let operand = self.value(syntax);
        if operand.ty.is_reference() {
            return operand;
        }
        let diagnostic = Diagnostic::error(
            self.blame_expr(&operand),
            "`instanceof` tests an object, not a primitive value",
        )
        .hint("a primitive value always has its declared type");
        self.fail(diagnostic.label(has_type(&operand.ty)))
    }

    /// Checks a pattern against values of the type, and brings its variables into scope.
    pub(super) fn top_pattern(&mut self, syntax: &tree::Pattern, tested: &Type) -> Pattern {
        if tested.is_reference() {
            return self.pattern(syntax, tested);
        }
        self.error(
            syntax.span,
            format!("a pattern tests an object, and `{tested}` is primitive"),
            "use constants as the labels",
        );
        self.pattern(syntax, &Type::Error)
    }

    fn pattern(&mut self, syntax: &tree::Pattern, tested: &Type) -> Pattern {
        let span = syntax.span;
        let local = match &syntax.kind {
            PatternKind::Record { ty, components } => {
                return self.record_pattern(ty, components, tested, span);
            }
            PatternKind::Any => {
                new_local("", self.world.without_captures(tested), LocalKind::Binding, span).into()
            }
            PatternKind::Binding(variable) => {
                let ty = match variable.ty.kind {
                    TypeKind::Inferred => self.world.without_captures(tested),
                    _ => self.scope.resolve(&variable.ty),
                };
                self.check_test(tested, &ty, variable.ty.span);
                self.declare_parameter(variable, ty, LocalKind::Binding)
            }
        };
        let unconditional = self.solver.is_subtype(&tested.erasure(), &local.ty.erasure());
        Pattern::Binding { local, unconditional, span }
    }

    fn record_pattern(
        &mut self,
        written: &tree::Type,
        parts: &[tree::Pattern],
        tested: &Type,
        span: Span,
    ) -> Pattern {
        let mut ty = self.scope.resolve(written);
        let record = ty.class().filter(|class| class.kind == ClassKind::Record).cloned();
        let fields = record.as_ref().map(Class::record_components).unwrap_or_default();
        match &record {
            Some(class) if fields.len() != parts.len() => {
                self.error(
                    span,
                    format!(
                        "`{class}` has {}, but this pattern has {}",
                        counted(fields.len(), "component"),
                        parts.len()
                    ),
                    "write one pattern for each component; `_` matches anything",
                );
            }
            Some(class) if ty.is_raw() => ty = self.implied_type(class, tested),
            None if !ty.is_error() => self.error(
                written.span,
                format!("`{ty}` is not a record, so a pattern cannot take it apart"),
                format!("write `{ty} name`, and use the object's members"),
            ),
            _ => {}
        }
        self.check_test(
            tested,
            &if ty.has_wildcard_args() { ty.erasure() } else { ty.clone() },
            written.span,
        );
        let captured = self.world.capture(&ty);
        let mut components = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let field = fields.get(index).filter(|_| fields.len() == parts.len());
            let component = field
                .map_or(Type::Error, |it| self.world.without_captures(&captured.field_type(it)));
            let pattern = self.pattern(part, &component);
            let accessor = field.and_then(|it| {
                it.owner.methods_named(&it.name).iter().find(|it| it.params.is_empty()).cloned()
            });
            components.extend(accessor.map(|accessor| {
                let fetched =
                    self.node(ExprKind::Fetched, accessor.result.erasure(), part.span, part.span);
                ComponentPattern {
                    value: Expr { ty: component.clone(), ..self.coerce(fetched, &component) },
                    accessor,
                    pattern,
                }
            }));
        }
        Pattern::Record { ty, components, span }
    }

    /// The type arguments that an instance of the class must have, given the tested type.
    fn implied_type(&self, class: &Class, tested: &Type) -> Type {
        let tested = self.shared_view(class, tested);
        let view = tested.as_ref().and_then(|it| class.this_type().as_super(it.class()?));
        let known = |param: &Type| {
            let index = view.as_ref()?.args().iter().position(|arg| arg == param)?;
            tested.as_ref()?.args().get(index).cloned()
        };
        let params = class.this_type();
        let args = params.args().iter().map(|it| known(it).unwrap_or_else(Wildcard::unbounded));
        Type::parameterized(class.clone(), args.collect())
    }

    /// The nearest supertype of what is tested that the class has too.
    fn shared_view(&self, class: &Class, tested: &Type) -> Option<Type> {
        tested.as_super(self.world.classes_of(tested).iter().find(|it| class.is_subclass_of(it))?)
    }

    /// Whether the test's type arguments follow from the tested type. No object knows its own.
    fn can_test(&mut self, tested: &Type, test: &Type) -> bool {
        if test.is_reifiable() || self.solver.is_subtype(tested, test) {
            return true;
        }
        let Some(class) = test.class() else { return false };
        let view =
            tested.class().filter(|_| !tested.args().is_empty()).and_then(|it| test.as_super(it));
        view.is_some_and(|view| self.solver.is_subtype(tested, &view))
            || self.solver.is_subtype(&self.implied_type(class, tested), test)
    }

    fn check_test(&mut self, tested: &Type, test: &Type, span: Span) {
        let fault = |message: String| Diagnostic::error(span, message);
        let diagnostic = if tested.has_errors() || test.has_errors() || tested == test {
            return;
        } else if !tested.is_reference() {
            fault(format!(
                "this component has type `{tested}`, so its pattern must have that type too"
            ))
            .hint(format!("write `{tested}` or `var`"))
        } else if !test.is_reference() {
            fault(format!("an object is never of the primitive type `{test}`"))
                .hint(format!("test for its box, `{}`", self.world.boxed(test)))
        } else if !tested.may_overlap(test) {
            fault(format!("a value of type `{tested}` is never an instance of `{test}`"))
                .hint("no class can have both types")
        } else if !self.can_test(tested, test) {
            fault(format!(
                "whether an object is a `{test}` cannot be tested, since type arguments are erased"
            ))
            .hint(format!("test for `{}`", test.erasure()))
        } else {
            return;
        };
        self.report(diagnostic);
    }
}
