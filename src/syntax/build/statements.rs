//! Statements and directives.

use std::rc::Rc;

use super::{Builder, Built, Stop, ident};
use crate::diagnostic::Diagnostic;
use crate::syntax::explain::directive_form;
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{
    BinaryOp, Block, Catch, ConstructorCall, Directive, Expr, ExprKind, Ident, Resource, Stmt,
    StmtKind, Try,
};

impl Builder {
    pub fn block(&mut self, node: Node) -> Built<Block> {
        Ok(Block {
            statements: self.each(node, Rule::statement, Self::statement)?,
            span: node.span(),
        })
    }

    pub(super) fn statement(&mut self, statement: Node) -> Built<Stmt> {
        let node = statement.children().next().ok_or(Stop)?;
        let kind = match node.rule() {
            // Its braces are a level already.
            Rule::block => StmtKind::Block(self.block(node)?),
            _ => self.nested(node, |it| it.statement_kind(node))?,
        };
        Ok(Stmt { kind, span: statement.span() })
    }

    fn statement_kind(&mut self, node: Node) -> Built<StmtKind> {
        Ok(match node.rule() {
            Rule::expression => self.expression_statement(node)?,
            Rule::local_variables => StmtKind::Variables(self.locals(node)?),
            Rule::local_class => {
                StmtKind::Class(Rc::new(self.class(node, node.get(Rule::class)?)?))
            }
            Rule::empty => StmtKind::Empty,
            Rule::constructor_call => self.constructor_call(node, None)?,
            Rule::r#if => self.if_chain(node)?,
            Rule::r#while => {
                StmtKind::While { condition: self.expression_in(node)?, body: self.body(node)? }
            }
            Rule::r#do => {
                StmtKind::DoWhile { body: self.body(node)?, condition: self.expression_in(node)? }
            }
            Rule::r#for => self.for_loop(node)?,
            Rule::labeled => {
                StmtKind::Labeled { label: self.name_in(node)?, body: self.body(node)? }
            }
            Rule::r#break => StmtKind::Break(node.find(Rule::identifier).map(ident)),
            Rule::r#continue => StmtKind::Continue(node.find(Rule::identifier).map(ident)),
            Rule::r#return => StmtKind::Return(self.expressions_in(node)?.pop()),
            Rule::r#yield => StmtKind::Yield(self.expression_in(node)?),
            Rule::throw => StmtKind::Throw(self.expression_in(node)?),
            Rule::switch => StmtKind::Switch(Box::new(self.switch_statement(node)?)),
            Rule::synchronized => StmtKind::Synchronized {
                lock: self.expression_in(node)?,
                body: self.block_in(node)?,
            },
            Rule::r#try => StmtKind::Try(Box::new(self.try_statement(node)?)),
            Rule::assert => {
                let mut parts = self.expressions_in(node)?.into_iter();
                StmtKind::Assert { condition: parts.next().ok_or(Stop)?, message: parts.next() }
            }
            _ => {
                let directive = Rc::new(self.directive(node)?);
                self.directives.push((node.span(), directive.clone()));
                StmtKind::Directive(directive)
            }
        })
    }

    fn block_in(&mut self, node: Node) -> Built<Block> {
        self.block(node.get(Rule::block)?)
    }

    /// The statement that an `if`, a loop or a label governs.
    fn body(&mut self, owner: Node) -> Built<Box<Stmt>> {
        let body = self.statement(owner.get(Rule::statement)?)?;
        let declared = match &body.kind {
            StmtKind::Variables(variables) => variables.declarators[0].name.span,
            StmtKind::Class(class) => class.keyword,
            _ => return Ok(Box::new(body)),
        };
        let hint = "nothing could use it; put braces around it and the code that does";
        self.error(declared, "a declaration can't be the whole body of a statement", hint);
        Ok(Box::new(body))
    }

    fn expression_statement(&mut self, node: Node) -> Built<StmtKind> {
        let last = node.children().last().ok_or(Stop)?;
        if last.has(Rule::SUPER) && last.has(Rule::arguments) {
            let outer = self.expression_before(node, last)?;
            return self.constructor_call(last, Some(outer));
        }
        Ok(StmtKind::Expr(self.effect(node)?))
    }

    /// An expression that is evaluated only for what it does.
    fn effect(&mut self, node: Node) -> Built<Expr> {
        let expr = self.expression(node)?;
        self.require_effect(&expr);
        Ok(expr)
    }

    pub(super) fn require_effect(&mut self, expr: &Expr) {
        let hint = match &expr.kind {
            ExprKind::Assign { .. } | ExprKind::Step { .. } => return,
            ExprKind::Call(_) | ExprKind::New(_) => return,
            ExprKind::Binary { op: BinaryOp::Eq, .. } => "`==` compares; `=` assigns".to_owned(),
            ExprKind::Name(word) if let Some(form) = directive_form(&word.name) => form,
            ExprKind::Name(_) | ExprKind::Field { .. } => {
                "a call needs `()` after the name, and a declaration a type before it".to_owned()
            }
            _ => "assign the value to a variable, or pass it to a method".to_owned(),
        };
        // javac's line is that of the operator, which a long expression may not start on.
        let error = Diagnostic::error(expr.focus, "this is not a statement");
        self.errors.push(error.label("this value is never used").hint(hint));
    }

    fn constructor_call(&mut self, node: Node, outer: Option<Expr>) -> Built<StmtKind> {
        let keyword = node.find(Rule::SUPER).or(node.find(Rule::THIS)).ok_or(Stop)?;
        Ok(StmtKind::ConstructorCall(Box::new(ConstructorCall {
            is_super: keyword.rule() == Rule::SUPER,
            keyword: keyword.span(),
            outer,
            type_arguments: self.type_arguments_in(node)?,
            arguments: self.expressions_in(node.get(Rule::arguments)?)?,
        })))
    }

    fn if_chain(&mut self, node: Node) -> Built<StmtKind> {
        self.chain(node, node.all(Rule::if_branch).count() - 1, |it| {
            let branches = it.each(node, Rule::if_branch, |it, branch| {
                Ok((branch.span(), it.expression_in(branch)?, it.body(branch)?))
            })?;
            let mut rest = if node.has(Rule::statement) { Some(it.body(node)?) } else { None };
            let end = node.span();
            for (start, condition, then) in branches.into_iter().rev() {
                let kind = StmtKind::If { condition, then, otherwise: rest };
                rest = Some(Box::new(Stmt { kind, span: start.to(end) }));
            }
            Ok(rest.ok_or(Stop)?.kind)
        })
    }

    fn for_loop(&mut self, node: Node) -> Built<StmtKind> {
        if let Some(each) = node.find(Rule::for_each) {
            let variable = self.parameter(each.get(Rule::parameter)?, Self::local_type)?;
            if variable.is_varargs {
                let hint = "write `[]` in place of `...`";
                self.error(variable.ty.span, "only a parameter can have `...`", hint);
            }
            let (variable, iterable) = (Box::new(variable), self.expression_in(each)?);
            return Ok(StmtKind::ForEach { variable, iterable, body: self.body(node)? });
        }
        let init = node.get(Rule::for_init)?.children().map(|part| {
            let kind = match part.rule() {
                Rule::local_variables => StmtKind::Variables(self.locals(part)?),
                Rule::expression => StmtKind::Expr(self.effect(part)?),
                _ => return Err(Stop),
            };
            Ok(Stmt { kind, span: part.span() })
        });
        Ok(StmtKind::For {
            init: init.collect::<Built<_>>()?,
            condition: self.optional(node, Rule::expression, Self::expression)?,
            update: self.each(node.get(Rule::for_update)?, Rule::expression, Self::effect)?,
            body: self.body(node)?,
        })
    }

    fn try_statement(&mut self, node: Node) -> Built<Try> {
        let is_resource = |it: &Node| matches!(it.rule(), Rule::local_variables | Rule::expression);
        let resources = node.children().filter(is_resource).map(|it| self.resource(it));
        let statement = Try {
            resources: resources.collect::<Built<_>>()?,
            body: self.block_in(node)?,
            catches: self.each(node, Rule::catch, Self::catch)?,
            finally: self.optional(node, Rule::finally, Self::block_in)?,
        };
        let is_bare = statement.resources.is_empty() && statement.catches.is_empty();
        if is_bare && statement.finally.is_none() && !node.descendants().any(Node::is_error) {
            let hint = "add a `catch` or a `finally` after the block, or delete the word `try`";
            self.error(node.get(Rule::TRY)?.span(), "this `try` has no `catch` or `finally`", hint);
        }
        Ok(statement)
    }

    fn resource(&mut self, node: Node) -> Built<Resource> {
        let (resource, is_sound) = if node.rule() == Rule::local_variables {
            let variables = self.locals(node)?;
            let is_sound = matches!(&variables.declarators[..], [only] if only.value.is_some());
            (Resource::Declared(variables), is_sound)
        } else {
            let expr = self.expression(node)?;
            let is_sound =
                matches!(expr.kind, ExprKind::Name(_) | ExprKind::Field { .. } | ExprKind::This(_));
            (Resource::Existing(expr), is_sound)
        };
        if !is_sound {
            let hint = "write `Type name = value`, or name a final variable; `;` separates several";
            self.error(node.span(), "a resource must be one variable with a value", hint);
        }
        Ok(resource)
    }

    fn catch(&mut self, node: Node) -> Built<Catch> {
        Ok(Catch {
            modifiers: self.local_modifiers(node),
            types: self.types_in(Some(node))?,
            name: ident(node.get(Rule::identifier)?),
            body: self.block_in(node)?,
            span: node.span(),
        })
    }

    fn directive(&mut self, node: Node) -> Built<Directive> {
        let text = node.find(Rule::string).map(|string| self.label(string));
        let name: Built<Ident> = self.name_in(node);
        Ok(match node.rule() {
            Rule::snapshot => Directive::Snapshot {
                label: text,
                keys: node.find(Rule::picture_keys).map(|it| it.span()),
            },
            Rule::expect => Directive::Expect(self.expression_in(node)?),
            Rule::expect_throws => Directive::ExpectThrows {
                ty: self.ty(node.get(Rule::r#type)?)?,
                message: text,
                body: self.block_in(node)?,
            },
            Rule::thread => Directive::Thread { name: name?, body: self.block_in(node)? },
            Rule::pause => Directive::Pause,
            Rule::resume => Directive::Resume(name?),
            Rule::gc => Directive::Gc { full: node.has(Rule::FULL) },
            Rule::track => Directive::Track { name: name?, value: self.expression_in(node)? },
            Rule::ask => Directive::Ask(self.ask(node, text.ok_or(Stop)?)?),
            _ => return Err(Stop),
        })
    }
}
