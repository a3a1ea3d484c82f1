//! What the form of code shows before it is checked. Flow analysis later does this exactly.

use crate::syntax::tree::{
    Case, CaseBody, CaseLabel, Directive, Expr, ExprKind, LambdaBody, Literal, Stmt, StmtKind,
};

/// Whether a lambda's body suits a method that is `void`, or one that isn't.
pub fn suits(body: &LambdaBody, is_void: bool) -> bool {
    let block = match body {
        LambdaBody::Expr(value) => {
            let is_statement = matches!(
                value.kind,
                ExprKind::Assign { .. }
                    | ExprKind::Step { .. }
                    | ExprKind::Call(_)
                    | ExprKind::New(_)
            );
            return is_statement || !is_void;
        }
        LambdaBody::Block(block) => &block.statements,
    };
    let returns = |has_value| {
        block.iter().any(|it| {
            contains(
                it,
                &|it| matches!(&it.kind, StmtKind::Return(value) if value.is_some() == has_value),
            )
        })
    };
    if is_void {
        !returns(true)
    } else {
        returns(true) || !(returns(false) || block.iter().all(completes))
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

/// Whether the statement can end without a jump.
pub fn completes(stmt: &Stmt) -> bool {
    let is_true =
        |it: &Expr| matches!(it.unparenthesized().kind, ExprKind::Literal(Literal::Boolean(true)));
    let runs_through = |stmts: &[Stmt]| stmts.iter().all(completes);
    match &stmt.kind {
        StmtKind::Break(_)
        | StmtKind::Continue(_)
        | StmtKind::Return(_)
        | StmtKind::Yield(_)
        | StmtKind::Throw(_) => false,
        StmtKind::Block(body) | StmtKind::Synchronized { body, .. } => {
            runs_through(&body.statements)
        }
        StmtKind::If { then, otherwise: Some(otherwise), .. } => {
            completes(then) || completes(otherwise)
        }
        StmtKind::While { condition, body } | StmtKind::DoWhile { body, condition } => {
            !is_true(condition) || breaks(body, None)
        }
        StmtKind::For { condition, body, .. } => {
            !condition.as_ref().is_none_or(is_true) || breaks(body, None)
        }
        StmtKind::Labeled { label, body } => completes(body) || breaks(body, Some(&label.name)),
        StmtKind::Try(it) => {
            let handled = it.catches.iter().any(|catch| runs_through(&catch.body.statements));
            (handled || runs_through(&it.body.statements))
                && it.finally.as_ref().is_none_or(|it| runs_through(&it.statements))
        }
        StmtKind::Switch(switch) => {
            let is_total = switch
                .cases
                .iter()
                .flat_map(|it| &it.labels)
                .any(|it| !matches!(it, CaseLabel::Constant(_)));
            let leaves = |case: &Case| {
                matches!(case.body, CaseBody::Expr(_))
                    || matches!(&case.body, CaseBody::Stmt(it) if completes(it))
            };
            !is_total
                || switch
                    .cases
                    .iter()
                    .any(|case| leaves(case) || body_of(case).iter().any(|it| breaks(it, None)))
                || switch.cases.last().is_none_or(|case| runs_through(body_of(case)))
        }
        _ => true,
    }
}

/// Whether a `break` with this label, or with none, leaves the statement.
pub fn breaks(stmt: &Stmt, label: Option<&str>) -> bool {
    match &stmt.kind {
        StmtKind::Break(written) => written.as_ref().map(|it| &*it.name) == label,
        _ if label.is_none() && (is_loop(stmt) || matches!(stmt.kind, StmtKind::Switch(_))) => {
            false
        }
        _ => children(stmt).into_iter().any(|child| breaks(child, label)),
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
