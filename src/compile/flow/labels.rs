//! Labels that an earlier case leaves nothing for.

use crate::compile::constant::Constant;
use crate::compile::typed::{Case, CaseLabel, Expr, Pattern, Switch};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};

pub fn check(switch: &Switch) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut earlier: Vec<(&Pattern, Span)> = Vec::new();
    let mut default = None;
    for case in &switch.cases {
        for label in &case.labels {
            let by_pattern =
                earlier.iter().find(|(pattern, _)| dominates(pattern, label, &switch.selector.ty));
            let by_default =
                default.filter(|_| matches!(label, CaseLabel::Pattern(_) | CaseLabel::Null));
            if let Some(span) = by_pattern.map(|it| it.1).or(by_default) {
                errors.push(
                    Diagnostic::error(case.span, "this case can never match")
                        .related(span, "this one takes all its values first")
                        .hint("put the narrower case first, or delete one"),
                );
            }
            match label {
                CaseLabel::Default => default = Some(case.span),
                CaseLabel::Pattern(pattern) if is_unguarded(case) => {
                    earlier.push((pattern, case.span))
                }
                _ => {}
            }
        }
    }
    errors
}

pub fn is_unguarded(case: &Case) -> bool {
    case.guard
        .as_ref()
        .map(Expr::constant)
        .is_none_or(|it| matches!(it, Some(Constant::Boolean(true))))
}

/// Whether `pattern` matches every value of `ty`, null aside, without looking at components.
pub fn is_total(pattern: &Pattern, ty: &Type) -> bool {
    matches!(pattern, Pattern::Binding { local, unconditional, .. }
        if *unconditional || ty.is_erased_subtype_of(&local.ty))
}

fn dominates(pattern: &Pattern, label: &CaseLabel, selector: &Type) -> bool {
    match label {
        CaseLabel::Pattern(later) => includes(pattern, later),
        CaseLabel::EnumConstant(constant) => is_total(pattern, &constant.ty),
        CaseLabel::Constant(_) | CaseLabel::Default => is_total(pattern, selector),
        CaseLabel::Null => false,
    }
}

fn includes(pattern: &Pattern, later: &Pattern) -> bool {
    match (pattern, later) {
        (
            Pattern::Record { ty, components, .. },
            Pattern::Record { ty: other, components: others, .. },
        ) => {
            ty.class() == other.class()
                && components.iter().zip(others).all(|(a, b)| includes(&a.pattern, &b.pattern))
        }
        (_, Pattern::Record { ty, .. }) => is_total(pattern, ty),
        (_, Pattern::Binding { local, .. }) => is_total(pattern, &local.ty),
    }
}
