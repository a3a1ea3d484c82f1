//! Switches and their labels.

use rustc_hash::FxHashMap;

use super::Checker;
use super::conversions::has_type;
use super::jumps::JumpKind;
use super::patterns::bindings;
use crate::compile::constant::Constant;
use crate::compile::declare::missing;
use crate::compile::symbols::{Class, ClassKind, Field, Flags};
use crate::compile::typed::{Case, CaseLabel, Expr, ExprKind, Stmt, StmtKind, Switch, SwitchKind};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, CaseBody, ExprKind as Syntax, Ident, Literal};

/// What the labels of one switch share.
struct Labels {
    selector: Type,
    /// What the selector allows without patterns.
    kind: SwitchKind,
    seen: FxHashMap<Key, Span>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Int(i32),
    String(std::rc::Rc<[u16]>),
    Constant(Field),
    Null,
    Default,
}

impl<'t> Checker<'t> {
    pub(super) fn switch(&mut self, syntax: &'t tree::Switch, is_expression: bool) -> Switch {
        let selector = self.selector(&syntax.selector);
        let mut labels = Labels {
            selector: selector.ty.clone(),
            kind: kind_for(&selector.ty),
            seen: FxHashMap::default(),
        };
        let jump = if is_expression { JumpKind::SwitchExpression } else { JumpKind::Switch };
        let (target, cases) = self.as_jump_target(jump, |checker| {
            checker.nested(|checker| {
                syntax
                    .cases
                    .iter()
                    .map(|it| checker.case(it, &mut labels, is_expression))
                    .collect::<Vec<_>>()
            })
        });
        let has_pattern = cases
            .iter()
            .flat_map(|case| &case.labels)
            .any(|it| matches!(it, CaseLabel::Pattern(_)));
        let has_null = labels.seen.contains_key(&Key::Null);
        let kind = if has_pattern { SwitchKind::Pattern } else { labels.kind };
        let selector = match selector.ty.unboxed() {
            Some(primitive) if kind == SwitchKind::Int && !has_null => {
                self.coerce(selector, &Type::Primitive(primitive))
            }
            _ => self.exact(selector),
        };
        let must_be_exhaustive = is_expression || has_null || kind == SwitchKind::Pattern;
        Switch { target, kind, selector, cases, must_be_exhaustive, end: syntax.span.last() }
    }

    fn selector(&mut self, syntax: &'t tree::Expr) -> Expr {
        let selector = self.value(syntax);
        if selector.ty.primitive().is_some_and(|it| !it.widens_to(Primitive::Int)) {
            let diagnostic = Diagnostic::error(
                self.blame_expr(&selector),
                format!("a switch cannot choose by a `{}`", selector.ty),
            );
            return self.fail(diagnostic.label(has_type(&selector.ty)).hint("use `if` and `else`"));
        }
        selector
    }

    fn case(&mut self, syntax: &'t tree::Case, labels: &mut Labels, is_expression: bool) -> Case {
        let outside = self.scope.clone();
        let typed: Vec<_> =
            syntax.labels.iter().filter_map(|it| self.case_label(it, labels)).collect();
        self.check_combination(syntax, &typed);
        let guard = syntax.guard.as_ref().map(|guard| self.condition(guard));
        self.scope = self
            .scope
            .with_locals(&guard.as_ref().map(|it| bindings(it, true)).unwrap_or_default());
        let body = match &syntax.body {
            CaseBody::Statements(statements) => self.statements(statements),
            CaseBody::Stmt(statement) => vec![self.substatement(statement, &[])],
            CaseBody::Expr(value) if is_expression => {
                vec![Stmt { kind: self.yield_statement(value.span, value), span: value.span }]
            }
            CaseBody::Expr(value) => {
                vec![Stmt { kind: StmtKind::Expr(self.expr(value)), span: value.span }]
            }
        };
        // Variables declared after a `:` are in scope in later cases too; pattern variables are not.
        let declared = body.iter().filter_map(|stmt| match &stmt.kind {
            StmtKind::Declare { local, .. } => Some(local.clone()),
            _ => None,
        });
        self.scope = outside.with_locals(&declared.collect::<Vec<_>>());
        Case {
            labels: typed,
            guard,
            body,
            arrow: !matches!(syntax.body, CaseBody::Statements(_)),
            span: syntax.span,
        }
    }

    fn check_combination(&self, syntax: &tree::Case, labels: &[CaseLabel]) {
        let is_pattern = |label: &CaseLabel| matches!(label, CaseLabel::Pattern(_));
        let message = match labels {
            _ if labels.len() != syntax.labels.len() => return,
            [_] | [CaseLabel::Null, CaseLabel::Default] => return,
            _ if labels.iter().any(|it| matches!(it, CaseLabel::Null | CaseLabel::Default)) => {
                "`null` and `default` can share a case only with each other, as `case null, default`"
            }
            _ if labels.iter().any(CaseLabel::has_bindings) => {
                "a pattern that declares a variable needs a case of its own"
            }
            _ if labels.iter().any(is_pattern) && !labels.iter().all(is_pattern) => {
                "patterns and constants cannot share a case"
            }
            _ => return,
        };
        self.error(syntax.span.first(), message, "split this into several cases");
    }

    fn case_label(
        &mut self,
        syntax: &'t tree::CaseLabel,
        labels: &mut Labels,
    ) -> Option<CaseLabel> {
        let (label, span) = match syntax {
            tree::CaseLabel::Default(span) => (CaseLabel::Default, *span),
            tree::CaseLabel::Constant(value) => (self.constant_label(value, labels)?, value.span),
            tree::CaseLabel::Pattern(pattern) => {
                let pattern = self.top_pattern(pattern, &labels.selector);
                return Some(CaseLabel::Pattern(pattern));
            }
        };
        let key = match &label {
            CaseLabel::Constant(Constant::Int(value)) => Key::Int(*value),
            CaseLabel::Constant(Constant::String(text)) => Key::String(text.clone()),
            CaseLabel::EnumConstant(field) => Key::Constant(field.clone()),
            CaseLabel::Null => Key::Null,
            _ => Key::Default,
        };
        if let Some(first) = labels.seen.insert(key, span) {
            let diagnostic = Diagnostic::error(span, "this switch has the same label twice")
                .related(first, "first used here");
            self.report(diagnostic.hint("only the first could ever be chosen; remove one"));
        }
        Some(label)
    }

    fn constant_label(&mut self, syntax: &'t tree::Expr, labels: &Labels) -> Option<CaseLabel> {
        let selector = &labels.selector;
        match (&syntax.kind, &labels.kind) {
            _ if selector.is_error() => return None,
            (Syntax::Literal(Literal::Null), _) if selector.is_reference() => {
                return Some(CaseLabel::Null);
            }
            (Syntax::Name(name), SwitchKind::Enum(class)) => return self.enum_label(class, name),
            _ => {}
        }
        let wanted = selector
            .unboxed()
            .filter(|_| labels.kind == SwitchKind::Int)
            .map_or(selector.clone(), Type::Primitive);
        let value = self.expr_as(syntax, &wanted);
        let message = match value.kind {
            _ if value.ty.is_error() => return None,
            ExprKind::Field(access) if access.field.flags.contains(Flags::ENUM_CONSTANT) => {
                return Some(CaseLabel::EnumConstant(access.field));
            }
            ExprKind::Constant(constant)
                if matches!(labels.kind, SwitchKind::Int | SwitchKind::String) =>
            {
                return Some(CaseLabel::Constant(constant));
            }
            _ if labels.kind == SwitchKind::Pattern => {
                format!("a switch over `{selector}` needs patterns, such as `case String s`")
            }
            _ => "a case's label must be a constant".into(),
        };
        let hint = "a constant is a literal, an enum's constant, or a `final` variable that is set to a constant";
        self.report(Diagnostic::error(syntax.span, message).hint(hint));
        None
    }

    fn enum_label(&self, class: &Class, name: &Ident) -> Option<CaseLabel> {
        let constant =
            class.field(&name.name).filter(|field| field.flags.contains(Flags::ENUM_CONSTANT));
        if constant.is_none() {
            let diagnostic =
                Diagnostic::error(name.span, format!("`{class}` has no constant `{}`", name.name));
            if !missing::is_worth_explaining(&self.scope) {
                self.report(diagnostic);
                return None;
            }
            let names = class.enum_constants().into_iter().map(|it| it.name.clone());
            let in_jdk = missing::jdk_member(std::slice::from_ref(class), name);
            self.report(in_jdk.unwrap_or_else(|| missing::suggest(diagnostic, &name.name, names)));
        }
        constant.map(CaseLabel::EnumConstant)
    }
}

fn kind_for(selector: &Type) -> SwitchKind {
    match selector.erasure().class() {
        _ if selector.unboxed().is_some_and(|it| it.widens_to(Primitive::Int)) => SwitchKind::Int,
        Some(class) if class.is("java/lang/String") => SwitchKind::String,
        Some(class) if class.kind == ClassKind::Enum => SwitchKind::Enum(class.clone()),
        _ => SwitchKind::Pattern,
    }
}
