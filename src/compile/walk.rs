//! Visits the parts of a typed tree in source order.

use smallvec::SmallVec;

use crate::compile::symbols::Implicit;
use crate::compile::typed::{
    Block, ClassBody, Directive, Expr, ExprKind, MethodBody, Stmt, StmtKind, Switch,
};

#[derive(Clone, Copy)]
pub enum Part<'t> {
    Class(&'t ClassBody),
    Stmt(&'t Stmt),
    Expr(&'t Expr),
}

/// A piece of a class's code.
#[derive(Clone, Copy)]
pub enum Member<'t> {
    Method(&'t MethodBody),
    StaticInit(&'t Stmt),
    InstanceInit(&'t Stmt),
    Class(&'t ClassBody),
}

/// An implicit constructor comes first. The order decides how synthetic members are numbered.
pub fn members(body: &ClassBody) -> Vec<Member<'_>> {
    let mut members: Vec<_> = (body.methods.iter().map(Member::Method))
        .chain(body.static_init.iter().map(Member::StaticInit))
        .chain(body.instance_init.iter().map(Member::InstanceInit))
        .chain(body.members.iter().map(Member::Class))
        .collect();
    members.sort_by_key(|member| match member {
        Member::Method(it) if it.method.implicit == Some(Implicit::Constructor) => 0,
        Member::Method(it) => it.method.span.start,
        Member::StaticInit(stmt) | Member::InstanceInit(stmt) => stmt.span.start,
        Member::Class(it) => it.class.span.start,
    });
    members
}

/// The part and everything in it, each before what it contains.
pub fn parts(root: Part<'_>) -> impl Iterator<Item = Part<'_>> {
    let mut waiting = vec![root];
    std::iter::from_fn(move || {
        let part = waiting.pop()?;
        waiting.extend(children(part).into_iter().rev());
        Some(part)
    })
}

/// The parts directly inside this one.
pub fn children(part: Part<'_>) -> SmallVec<[Part<'_>; 4]> {
    let mut children = Children(SmallVec::new());
    match part {
        Part::Class(body) => children.of_class(body),
        Part::Stmt(stmt) => children.of_stmt(stmt),
        Part::Expr(expr) => children.of_expr(expr),
    }
    children.0
}

struct Children<'t>(SmallVec<[Part<'t>; 4]>);

impl<'t> Children<'t> {
    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) {
        self.0.extend(exprs.into_iter().map(Part::Expr));
    }

    fn stmts(&mut self, stmts: impl IntoIterator<Item = &'t Stmt>) {
        self.0.extend(stmts.into_iter().map(Part::Stmt));
    }

    fn blocks(&mut self, blocks: impl IntoIterator<Item = &'t Block>) {
        self.stmts(blocks.into_iter().flat_map(|block| &block.stmts));
    }

    fn of_class(&mut self, body: &'t ClassBody) {
        for member in members(body) {
            match member {
                Member::Method(method) => self.blocks([&method.body]),
                Member::StaticInit(stmt) | Member::InstanceInit(stmt) => self.stmts([stmt]),
                Member::Class(nested) => self.0.push(Part::Class(nested)),
            }
        }
    }

    fn of_switch(&mut self, switch: &'t Switch) {
        self.exprs([&switch.selector]);
        for case in &switch.cases {
            self.exprs(&case.guard);
            self.stmts(&case.body);
        }
    }

    fn of_stmt(&mut self, stmt: &'t Stmt) {
        match &stmt.kind {
            StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) => {}
            StmtKind::Block(block) => self.blocks([block]),
            StmtKind::Declare { init: value, .. } | StmtKind::Return(value) => self.exprs(value),
            StmtKind::LocalClass(body) => self.0.push(Part::Class(body)),
            StmtKind::Expr(value) | StmtKind::Yield { value, .. } | StmtKind::Throw(value) => {
                self.exprs([value]);
            }
            StmtKind::ConstructorCall(call) => self.exprs(call.outer.iter().chain(&call.args)),
            StmtKind::If { condition, then, otherwise } => {
                self.exprs([condition]);
                self.stmts([&**then].into_iter().chain(otherwise.as_deref()));
            }
            StmtKind::While { condition, body, .. } => {
                self.exprs([condition]);
                self.stmts([&**body]);
            }
            StmtKind::DoWhile { body, condition, .. } => {
                self.stmts([&**body]);
                self.exprs([condition]);
            }
            StmtKind::For(it) => {
                self.stmts(&it.init);
                self.exprs(&it.condition);
                self.stmts(it.update.iter().chain([&it.body]));
            }
            StmtKind::ForEach(it) => {
                self.exprs([&it.iterable]);
                self.stmts([&it.body]);
            }
            StmtKind::Labeled { body, .. } => self.stmts([&**body]),
            StmtKind::Switch(switch) => self.of_switch(switch),
            StmtKind::Try(it) => {
                self.exprs(it.resources.iter().map(|resource| &resource.init));
                let catches = it.catches.iter().map(|catch| &catch.body);
                self.blocks([&it.body].into_iter().chain(catches).chain(&it.finally));
            }
            StmtKind::Synchronized { lock, body } => {
                self.exprs([lock]);
                self.blocks([body]);
            }
            StmtKind::Assert { condition, detail } => {
                self.exprs([condition].into_iter().chain(detail));
            }
            StmtKind::Directive(directive) => self.of_directive(directive),
        }
    }

    fn of_directive(&mut self, directive: &'t Directive) {
        match directive {
            Directive::Expect { probe, .. }
            | Directive::Track { probe, .. }
            | Directive::Ask { probe, .. } => self.exprs([probe]),
            Directive::ExpectThrows { body, .. } | Directive::Thread { body, .. } => {
                self.blocks([body]);
            }
            _ => {}
        }
    }

    fn of_expr(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Null | ExprKind::ClassLiteral(_) => {}
            ExprKind::Local(_) | ExprKind::This | ExprKind::Outer(_) => {}
            ExprKind::Fetched | ExprKind::Error => {}
            ExprKind::Field(access) => self.exprs(access.receiver.as_deref()),
            ExprKind::ArrayLength(operand)
            | ExprKind::ArrayClone(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Increment { target: operand, .. }
            | ExprKind::Convert { operand, .. }
            | ExprKind::InstanceOf { operand, .. }
            | ExprKind::Matches { operand, .. } => self.exprs([&**operand]),
            ExprKind::Index { array: left, index: right }
            | ExprKind::Binary { left, right, .. }
            | ExprKind::Assign { target: left, value: right }
            | ExprKind::CompoundAssign { target: left, value: right, .. } => {
                self.exprs([&**left, right]);
            }
            ExprKind::NewArray { lengths: all } | ExprKind::ArrayLiteral(all) => self.exprs(all),
            ExprKind::Concat(all) => self.exprs(all),
            ExprKind::ConcatAssign { target, parts } => {
                self.exprs([&**target].into_iter().chain(parts));
            }
            ExprKind::Call(call) => self.exprs(call.receiver.iter().chain(&call.args)),
            ExprKind::New(new) => {
                self.exprs(new.outer.iter().chain(&new.args));
                self.0.extend(new.anonymous.iter().map(Part::Class));
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.exprs([&**condition, then, otherwise]);
            }
            ExprKind::Switch(switch) => self.of_switch(switch),
            ExprKind::Lambda(lambda) => {
                self.exprs(lambda.receiver.iter().map(|(_, value)| value));
                self.blocks([&lambda.body]);
            }
            ExprKind::MethodRef(reference) => self.exprs(&reference.receiver),
        }
    }
}
