//! What the form of code shows before it is checked.

use crate::syntax::tree::{Block, Case, CaseBody, Directive, Expr, ExprKind, Stmt, StmtKind};

/// Whether the expression may stand as a statement.
pub fn has_effect(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Call(_) | ExprKind::New(_)
    )
}

/// Whether the block has a `return` with a value, or one without.
pub fn returns(block: &Block, has_value: bool) -> bool {
    let is_wanted =
        |it: &Stmt| matches!(&it.kind, StmtKind::Return(value) if value.is_some() == has_value);
    block.statements.iter().any(|it| contains(it, &is_wanted))
}

/// Whether the block can end without a jump, if its last statement is simple enough to tell.
pub fn plainly_completes(block: &Block) -> Option<bool> {
    match block.statements.last() {
        Some(last) if matches!(last.kind, StmtKind::Throw(_)) => Some(false),
        Some(last) if !children(last).is_empty() => None,
        _ => Some(true),
    }
}

pub fn may_be_constant(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) => true,
        ExprKind::Field { target: inner, .. }
        | ExprKind::Parenthesized(inner)
        | ExprKind::Unary { operand: inner, .. }
        | ExprKind::Cast { operand: inner, .. } => may_be_constant(inner),
        ExprKind::Binary { left, right, .. } => may_be_constant(left) && may_be_constant(right),
        ExprKind::Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].iter().all(|it| may_be_constant(it))
        }
        _ => false,
    }
}

pub fn is_loop(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Labeled { body, .. } => is_loop(body),
        kind => matches!(
            kind,
            StmtKind::While { .. }
                | StmtKind::DoWhile { .. }
                | StmtKind::For { .. }
                | StmtKind::ForEach { .. }
        ),
    }
}

fn contains(stmt: &Stmt, test: &impl Fn(&Stmt) -> bool) -> bool {
    test(stmt) || children(stmt).into_iter().any(|child| contains(child, test))
}

fn body_of(case: &Case) -> &[Stmt] {
    match &case.body {
        CaseBody::Statements(statements) => statements,
        CaseBody::Stmt(statement) => std::slice::from_ref(statement),
        CaseBody::Expr(_) => &[],
    }
}

fn children(stmt: &Stmt) -> Vec<&Stmt> {
    match &stmt.kind {
        StmtKind::Block(body) | StmtKind::Synchronized { body, .. } => {
            body.statements.iter().collect()
        }
        StmtKind::If { then, otherwise, .. } => {
            [then].into_iter().chain(otherwise).map(|it| &**it).collect()
        }
        StmtKind::While { body, .. }
        | StmtKind::DoWhile { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::ForEach { body, .. }
        | StmtKind::Labeled { body, .. } => vec![body],
        StmtKind::Switch(switch) => switch.cases.iter().flat_map(body_of).collect(),
        StmtKind::Try(it) => {
            let blocks = [&it.body]
                .into_iter()
                .chain(it.catches.iter().map(|it| &it.body))
                .chain(&it.finally);
            blocks.flat_map(|block| &block.statements).collect()
        }
        StmtKind::Directive(directive) => match &**directive {
            Directive::ExpectThrows { body, .. } => body.statements.iter().collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
