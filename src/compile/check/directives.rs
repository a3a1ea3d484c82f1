//! A spec's directives, and the queries and tracked names in their expressions.

use super::calls::CallSite;
use super::conversions::{has_type, wrap};
use super::names::Meaning;
use super::open::Open;
use super::operators::{is_comparison, operation};
use super::overloads::takes;
use super::{Body, Checker, Returns};
use crate::compile::constant::Constant;
use crate::compile::declare::{Entry, Qualifier, Tracked};
use crate::compile::symbols::{Class, Flags, Method};
use crate::compile::typed::{Conversion, Directive, Expr, ExprKind};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::settings::front::parse_picture;
use crate::syntax::on_one_line;
use crate::syntax::tree::{self, BinaryOp, Dialect, ExprKind as Syntax, Ident, UnaryOp};

const QUERY: &str = "jmem/Query";

/// The value that an expression passes through `Query.side`, if that is what it does.
pub fn side_operand(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Call(call) if &*call.method.name == "side" && call.method.owner.is(QUERY) => {
            call.args.last()
        }
        _ => None,
    }
}

/// Lists the operands whose values explain why a condition holds or fails.
fn find_sides(condition: &tree::Expr, sides: &mut Vec<Span>) {
    let operands = match &condition.unparenthesized().kind {
        Syntax::Unary { op: UnaryOp::Not, operand } => return find_sides(operand, sides),
        Syntax::Binary { op: BinaryOp::And | BinaryOp::Or, left, right } => {
            for operand in [left, right] {
                let is_chain = matches!(
                    operand.unparenthesized().kind,
                    Syntax::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
                );
                sides.extend((!is_chain && !is_literal(operand)).then_some(operand.span));
                find_sides(operand, sides);
            }
            return;
        }
        Syntax::Binary { op, left, right } if is_comparison(operation(*op)) => vec![&**left, right],
        Syntax::Call(call) if &*call.name.name == "equals" => {
            call.target.iter().chain(&call.arguments).collect()
        }
        _ => return,
    };
    sides.extend(operands.into_iter().filter(|it| !is_literal(it)).map(|it| it.span));
}

fn is_literal(syntax: &tree::Expr) -> bool {
    match &syntax.unparenthesized().kind {
        Syntax::Unary { operand, .. } => is_literal(operand),
        kind => matches!(kind, Syntax::Literal(_) | Syntax::Super(_)),
    }
}

impl<'t> Checker<'t> {
    pub(super) fn directive(&mut self, syntax: &'t tree::Directive) -> Option<Directive> {
        Some(match syntax {
            tree::Directive::Snapshot { label, keys } => {
                let sources = &self.scope.file().sources;
                let read = keys.map(|keys| parse_picture(sources[keys.file].text(), keys));
                let picture = read.transpose().map_err(|error| self.report(error)).ok()?;
                Directive::Snapshot {
                    label: label.clone(),
                    picture: Box::new(picture.unwrap_or_default()),
                }
            }
            tree::Directive::Expect(condition) => {
                let (value, sides) = self.explained(condition, Self::condition);
                Directive::Expect {
                    probe: self.query("verdict", vec![value], condition.span),
                    text: self.source_text(condition.span),
                    sides,
                }
            }
            tree::Directive::Ask(tree::Ask { question, answer, choices, .. }) => {
                let (value, sides) = self.explained(answer, Self::value);
                let probe = match choices {
                    Some(tree::Choices::Written(choices)) => {
                        let values = choices.iter().map(|it| self.looking(|this| this.value(it)));
                        let values = values.collect();
                        let offer = self.query("offer", values, answer.span);
                        self.query("answerAmong", vec![offer, value], answer.span)
                    }
                    _ => self.query("answer", vec![value], answer.span),
                };
                Directive::Ask {
                    question: question.clone(),
                    probe,
                    text: self.source_text(answer.span),
                    sides,
                }
            }
            tree::Directive::Track { name, value } => self.track(name, value),
            tree::Directive::ExpectThrows { ty, message, body } => {
                let (class, body) = (self.caught_class(ty), self.block(body));
                Directive::ExpectThrows { class: class?.0, message: message.clone(), body }
            }
            tree::Directive::Thread { name, body } => {
                let outside = std::mem::replace(
                    &mut self.body,
                    Body { returns: Returns::Type(Type::Void), ..Body::default() },
                );
                let body = self.block(body);
                self.body = outside;
                Directive::Thread { name: name.name.clone(), body }
            }
            tree::Directive::Pause => Directive::Pause,
            tree::Directive::Resume(name) => Directive::Resume { name: name.name.clone() },
            tree::Directive::Gc { full } => Directive::Gc { full: *full },
        })
    }

    fn looking(&mut self, check: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.in_scope(self.scope.with(Entry::Probe), check)
    }

    /// A directive's expression, and the text of the operands in it whose values are shown.
    fn explained(
        &mut self,
        syntax: &'t tree::Expr,
        check: fn(&mut Self, &'t tree::Expr) -> Expr,
    ) -> (Expr, Vec<String>) {
        let outside = std::mem::take(&mut self.sides);
        find_sides(syntax, &mut self.sides);
        let value = self.looking(|checker| check(checker, syntax));
        let sides = std::mem::replace(&mut self.sides, outside);
        (value, sides.into_iter().map(|side| self.source_text(side)).collect())
    }

    fn source_text(&self, span: Span) -> String {
        on_one_line(&self.scope.file().sources, span)
    }

    pub(super) fn side(&mut self, index: usize, syntax: &'t tree::Expr) -> Expr {
        let open = self.open_plainly(syntax);
        let value = self.close(open);
        self.shown_as_side(index, value)
    }

    pub(super) fn shown_as_side(&mut self, index: usize, value: Expr) -> Expr {
        if matches!(value.ty, Type::Error | Type::Void | Type::Null) {
            return value;
        }
        let (span, ty) = (value.span, value.ty.clone());
        let side = self.query("side", vec![self.int(index, span), value], span);
        match ty.primitive() {
            Some(_) if side.ty != ty => wrap(Conversion::Primitive, side, ty),
            _ => side,
        }
    }

    fn int(&self, value: usize, span: Span) -> Expr {
        self.node(ExprKind::Constant(Constant::Int(value as i32)), Type::INT, span, span)
    }

    /// A call of one of the methods of `Query` that programs cannot name.
    fn query(&mut self, name: &str, args: Vec<Expr>, span: Span) -> Expr {
        let query = self.world.core(QUERY);
        let Some(class) = query.class().filter(|_| !args.iter().any(|it| it.ty.is_error())) else {
            return self.wrong(span);
        };
        let name = Ident { name: name.into(), span };
        let site = CallSite {
            name,
            type_args: Vec::new(),
            args: args.into_iter().map(Open::Closed).collect(),
            span,
            at: span,
        };
        let call = self.in_scope(class.definition().scope.clone(), |checker| {
            checker.static_call(&query, site)
        });
        match call {
            Some(call) => self.close(call),
            None => self.wrong(span),
        }
    }

    fn track(&mut self, name: &Ident, syntax: &'t tree::Expr) -> Directive {
        let mut value = self.looking(|checker| checker.value(syntax));
        if !value.ty.is_reference() || value.ty == Type::Null {
            let diagnostic =
                Diagnostic::error(self.blame_expr(&value), "only an object can be tracked");
            value = self.fail(
                diagnostic
                    .label(has_type(&value.ty))
                    .hint("a primitive value lives in its variable, not on the heap"),
            );
        }
        let mut ty = self.world.without_captures(&value.ty);
        let member = self.scope.members().last().map(|it| it.span).unwrap_or_default();
        let mut tracked = self.world.tracked.take();
        let index = tracked.iter().position(|it| it.name == name.name).unwrap_or(tracked.len());
        match tracked.get_mut(index) {
            _ if self.world.speculations.get() > 0 => {}
            Some(first) if first.span == name.span => first.ty = ty,
            Some(first) => {
                ty = self.solver.least_upper_bound(&[first.ty.clone(), ty]);
                first.ty = ty;
            }
            None => tracked.push(Tracked { name: name.name.clone(), ty, span: name.span, member }),
        }
        self.world.tracked.replace(tracked);
        Directive::Track {
            name: name.name.clone(),
            index: index as u32,
            probe: self.query("track", vec![value], syntax.span),
        }
    }

    pub(super) fn query_class(&self) -> Option<Class> {
        self.scope.is_in_probe().then(|| self.world.core(QUERY).class().cloned())?
    }

    /// A tracked name or a constant of the queries, in a directive's expression.
    pub(super) fn probe_variable(&mut self, name: &Ident) -> Option<Expr> {
        let query = self.query_class()?;
        let member = self.scope.members().last().map(|it| it.span);
        let is_meant = |it: &Tracked| {
            it.name == name.name && (it.span < name.span || Some(it.member) != member)
        };
        let tracked =
            self.world.tracked.borrow().iter().cloned().enumerate().find(|(_, it)| is_meant(it));
        let Some((index, Tracked { ty, .. })) = tracked else {
            let field = query.field(&name.name).filter(|it| it.flags.contains(Flags::PUBLIC))?;
            return Some(self.static_read(field, name.span));
        };
        let object = self.query("tracked", vec![self.int(index, name.span)], name.span);
        Some(self.captured(wrap(Conversion::Cast, object, ty)))
    }

    /// Whether a directive's expression could use this name, which code outside one cannot.
    pub(super) fn is_query(&self, name: &str) -> bool {
        let is_public = |flags: Flags| flags.contains(Flags::PUBLIC);
        let has_member = |query: &Class| {
            query.field(name).is_some_and(|it| is_public(it.flags))
                || query.methods_named(name).iter().any(|it| is_public(it.flags))
        };
        self.scope.file().dialect == Dialect::Spec
            && (self.world.tracked.borrow().iter().any(|it| *it.name == *name)
                || self.world.core(QUERY).class().is_some_and(has_member))
    }

    /// The methods that a spec can call without declaring or importing them.
    pub(super) fn built_in_methods(&self, name: &str) -> Vec<Method> {
        let owner = match name {
            "loadCopy" if self.scope.file().dialect == Dialect::Spec => {
                self.world.core("jmem/Directives").class().cloned()
            }
            _ => self.query_class(),
        };
        let methods = owner.map(|class| class.methods_named(name)).unwrap_or_default();
        methods.iter().filter(|it| it.flags.contains(Flags::PUBLIC)).cloned().collect()
    }

    /// A class's own `size()` doesn't hide the query `size(x)`, since no call could mean both.
    pub(super) fn yields_to_query(&self, methods: &[Method], site: &CallSite<'t>) -> bool {
        let fits = |method: &Method| takes(method, site.args.len());
        !methods.iter().any(fits) && self.built_in_methods(&site.name.name).iter().any(fits)
    }

    /// `loaded(Type)` and `initialized(Type)`, whose argument is no value.
    pub(super) fn query_about_class(
        &mut self,
        syntax: &tree::Expr,
        call: &'t tree::Call,
    ) -> Option<Expr> {
        let (name, [argument]) = (&*call.name.name, &call.arguments[..]) else { return None };
        let is_declared =
            |(class, _): (&Class, _)| !self.world.methods_of(&class.raw_type(), name).is_empty();
        if !matches!(name, "loaded" | "initialized")
            || call.target.is_some()
            || !self.scope.is_in_probe()
            || self.scope.classes().any(is_declared)
        {
            return None;
        }
        let ty = match self.meaning(argument) {
            Meaning::Name(Qualifier::Type(ty))
            | Meaning::Value(Expr { kind: ExprKind::ClassLiteral(ty), .. }) => ty,
            Meaning::Value(value) if value.ty.is_string() || value.ty.is_error() => {
                return Some(self.query(name, vec![value], syntax.span));
            }
            Meaning::Name(Qualifier::Package(path)) => self.scope.resolve_path(&tree::Path(path)),
            _ => Type::Void,
        };
        Some(match ty.class() {
            Some(class) => {
                let binary_name = ExprKind::Constant(Constant::string(&class.binary_name()));
                self.query(
                    name,
                    vec![self.node_for(argument, binary_name, self.world.string())],
                    syntax.span,
                )
            }
            None if ty.is_error() => self.wrong(syntax.span),
            None => self.fail(
                Diagnostic::error(argument.span, format!("`{name}` asks about a class"))
                    .hint(format!("write its name, as in `{name}(String)`")),
            ),
        })
    }
}
