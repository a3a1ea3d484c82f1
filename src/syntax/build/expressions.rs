//! Operands: names, calls, `new`, lambdas, and what follows a dot.

use super::{Builder, Built, Stop, ident};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::nodes::{Children, Node, Rule};
use crate::syntax::tree::{
    Call, Expr, ExprKind, Ident, Lambda, LambdaBody, MethodRef, MethodRefTarget, Modifiers, New,
    NewArray, Parameter, Path, Type, TypeKind, TypeSegment,
};

impl Builder {
    /// The expression among the children of `node`.
    pub(super) fn expression_in(&mut self, node: Node) -> Built<Expr> {
        self.expression(node.get(Rule::expression)?)
    }

    pub(super) fn expressions_in(&mut self, node: Node) -> Built<Vec<Expr>> {
        self.each(node, Rule::expression, Self::expression)
    }

    /// The expressions and array initialisers among the children of `node`.
    pub(super) fn values_in(&mut self, node: Node) -> Built<Vec<Expr>> {
        let mut values = Vec::new();
        for child in node.children() {
            values.push(match child.rule() {
                Rule::expression => self.expression(child)?,
                Rule::array_initializer => {
                    let (kind, span) =
                        (ExprKind::ArrayInitializer(self.values_in(child)?), child.span());
                    Expr { kind, span, focus: span.first() }
                }
                _ => continue,
            });
        }
        Ok(values)
    }

    pub(super) fn primary(&mut self, node: Node) -> Built<Expr> {
        let span = node.span();
        let (kind, focus) = match node.rule() {
            Rule::name if node.has(Rule::arguments) => self.call(None, node)?,
            Rule::name => (ExprKind::Name(self.name_in(node)?), span),
            Rule::THIS => (ExprKind::This(None), span),
            Rule::SUPER => (ExprKind::Super(None), span),
            Rule::parenthesized => {
                (ExprKind::Parenthesized(Box::new(self.expression_in(node)?)), span.first())
            }
            Rule::creation => self.creation(None, node)?,
            Rule::lambda => self.lambda(node)?,
            Rule::switch => {
                (ExprKind::Switch(Box::new(self.switch(node)?)), node.get(Rule::SWITCH)?.span())
            }
            _ => (ExprKind::Literal(self.literal(node)?), span),
        };
        Ok(Expr { kind, span, focus })
    }

    /// Applies `postfix` to `target`. A type's suffix also takes the next of `parts`.
    pub(super) fn postfixed(
        &mut self,
        target: Expr,
        postfix: Node,
        parts: &mut Children,
    ) -> Built<Expr> {
        let span = target.span.to(postfix.span());
        if !postfix.has(Rule::identifier) {
            self.refuse_bare_super(&target);
        }
        let (kind, focus) = match postfix.rule() {
            Rule::type_suffix => {
                let ty = self.as_type(&target, Some(postfix))?;
                return self.after_type(ty, parts.next().ok_or(Stop)?);
            }
            _ if postfix.has(Rule::CLASS) || postfix.has(Rule::NEW) => {
                let ty = self.as_type(&target, None)?;
                return self.after_type(ty, postfix);
            }
            Rule::method_reference => {
                let focus = target.span.first();
                (self.method_reference(MethodRefTarget::Expr(target), postfix)?, focus)
            }
            Rule::index => {
                let (array, index) = (Box::new(target), Box::new(self.expression_in(postfix)?));
                (ExprKind::Index { array, index }, postfix.span().first())
            }
            Rule::step => {
                let (increment, target) = (postfix.text() == "++", Box::new(target));
                (ExprKind::Step { increment, prefix: false, target }, postfix.span())
            }
            _ => self.selection(target, postfix)?,
        };
        Ok(Expr { kind, span, focus })
    }

    fn selection(&mut self, target: Expr, node: Node) -> Built<(ExprKind, Span)> {
        let dot = node.span().first();
        if let Some(creation) = node.find(Rule::creation) {
            return self.creation(Some(target), creation);
        }
        if node.has(Rule::arguments) {
            if let Some(word) = node.find(Rule::SUPER) {
                let error = Diagnostic::error(word.span(), "a constructor call has no value");
                return self.stop(error.hint("make it a statement of its own"));
            }
            return self.call(Some(target), node);
        }
        if let Some(list) = node.find(Rule::type_arguments) {
            self.error(list.span(), "only a call takes type arguments", "add `()` after the name");
        }
        let kind = if node.has(Rule::THIS) {
            ExprKind::This(Some(self.as_path(&target)?))
        } else if node.has(Rule::SUPER) {
            ExprKind::Super(Some(self.as_path(&target)?))
        } else {
            ExprKind::Field { target: Box::new(target), name: self.name_in(node)? }
        };
        Ok((kind, dot))
    }

    fn call(&mut self, target: Option<Expr>, node: Node) -> Built<(ExprKind, Span)> {
        let list = node.get(Rule::arguments)?;
        let call = Call {
            target,
            type_arguments: self.type_arguments_in(node)?,
            name: self.name_in(node)?,
            arguments: self.expressions_in(list)?,
        };
        Ok((ExprKind::Call(Box::new(call)), list.span().first()))
    }

    /// `ty.class` or `ty::name`.
    pub(super) fn after_type(&mut self, ty: Type, postfix: Node) -> Built<Expr> {
        let (span, start) = (ty.span.to(postfix.span()), ty.span.first());
        if postfix.rule() == Rule::method_reference {
            let kind = self.method_reference(MethodRefTarget::Type(ty), postfix)?;
            return Ok(Expr { kind, span, focus: start });
        }
        if !postfix.has(Rule::CLASS) {
            let error = Diagnostic::error(postfix.span(), "a primitive type has no members");
            return self.stop(error.hint("use its wrapper class, such as `Integer` for `int`"));
        }
        Ok(Expr { kind: ExprKind::ClassLiteral(Box::new(ty)), span, focus: postfix.span().first() })
    }

    fn method_reference(&mut self, target: MethodRefTarget, node: Node) -> Built<ExprKind> {
        let type_arguments = self.type_arguments_in(node)?;
        let name = ident(node.find(Rule::NEW).or(node.find(Rule::identifier)).ok_or(Stop)?);
        Ok(ExprKind::MethodRef(Box::new(MethodRef { target, type_arguments, name })))
    }

    /// Reads a dotted name again as a type, with the type arguments and brackets of `suffix`.
    fn as_type(&mut self, name: &Expr, suffix: Option<Node>) -> Built<Type> {
        let parts = self.as_path(name)?.0.into_iter();
        let mut segments = parts.map(|name| TypeSegment { name, arguments: None }).collect();
        let Some(suffix) = suffix else {
            return Ok(Type { kind: TypeKind::Named(segments), span: name.span });
        };
        let span = name.span.to(self.add_segments(suffix, &mut segments)?);
        if suffix.has(Rule::type_arguments) && suffix.is_followed_by('.') {
            let hint = "there is one class for all type arguments; delete them";
            self.error(span, "a class literal takes no type arguments", hint);
        }
        let ty = Type { kind: TypeKind::Named(segments), span };
        self.refuse_diamond(&ty);
        self.with_dimensions(ty, suffix)
    }

    fn as_path(&mut self, expr: &Expr) -> Built<Path> {
        let mut parts: Vec<Ident> = Vec::new();
        let mut rest = expr;
        while let ExprKind::Field { target, name } = &rest.kind {
            parts.push(name.clone());
            rest = target;
        }
        let ExprKind::Name(first) = &rest.kind else {
            let error = Diagnostic::error(expr.span, "expected the name of a class");
            return self.stop(error.hint("for the class of an object, call `getClass()`"));
        };
        parts.push(first.clone());
        parts.reverse();
        Ok(Path(parts))
    }

    pub(super) fn refuse_bare_super(&mut self, expr: &Expr) {
        if matches!(expr.kind, ExprKind::Super(_)) {
            let hint = "follow it with a member, as in `super.toString()`, or use `this`";
            self.error(expr.span, "`super` is not a value", hint);
        }
    }

    fn creation(&mut self, outer: Option<Expr>, node: Node) -> Built<(ExprKind, Span)> {
        let type_arguments = self.type_arguments_in(node)?;
        let ty = self.created_type(node.get(Rule::r#type)?)?;
        let focus = node.get(Rule::NEW)?.span();
        let Some(list) = node.find(Rule::arguments) else {
            if outer.is_some() || !type_arguments.is_empty() {
                let hint = "write only `new` and the array's type";
                self.error(focus, "an array has no outer object or type arguments", hint);
            }
            return Ok((self.array_creation(ty, node)?, focus));
        };
        if !matches!(ty.kind, TypeKind::Named(_)) {
            let hint = "an array is made with `new int[3]`, and a primitive value needs no `new`";
            self.error(ty.span, "only a class has constructors", hint);
        }
        let (arguments, body) = (self.expressions_in(list)?, self.anonymous_body(node)?);
        Ok((ExprKind::New(Box::new(New { outer, type_arguments, ty, arguments, body })), focus))
    }

    fn array_creation(&mut self, written: Type, node: Node) -> Built<ExprKind> {
        let lengths = self.each(node, Rule::length, Self::expression_in)?;
        let initializer = node.find(Rule::array_initializer);
        match (initializer, lengths.first(), matches!(written.kind, TypeKind::Array(_))) {
            (None, None, _) => return Err(Stop),
            (Some(_), None, true) | (None, Some(_), false) => {}
            (Some(list), None, false) => {
                let hint = "an object needs `()` after its class, and an array `[]`";
                self.error(list.span().first(), "expected `(` or `[`, found `{`", hint);
            }
            (Some(list), Some(_), _) => {
                let hint = "leave the `[]` empty: the elements give the length";
                self.error(
                    list.span().first(),
                    "an array can't have both a length and elements",
                    hint,
                );
            }
            (None, Some(length), true) => {
                let hint = "the lengths come first, as in `new int[3][]`";
                self.error(length.span, "a length can't follow an empty `[]`", hint);
            }
        }
        let ty = self.with_dimensions(written, node)?;
        let elements = initializer.map(|list| self.values_in(list)).transpose()?;
        Ok(ExprKind::NewArray(Box::new(NewArray { ty, lengths, elements })))
    }

    fn lambda(&mut self, node: Node) -> Built<(ExprKind, Span)> {
        let arrow = node.get(Rule::lambda_arrow)?;
        let list = node.children().before(arrow);
        let parameters: Vec<_> =
            list.clone().map(|it| self.lambda_parameter(it)).collect::<Built<_>>()?;
        let style = |it: Node| it.find(Rule::r#type).map(|ty| ty.text() == "var");
        if list.clone().any(|it| Some(style(it)) != list.peek().map(style)) {
            let hint = "give all of them a type, or `var`, or neither";
            self.error(node.span().first(), "these parameters are written in different ways", hint);
        }
        let body = self.nested(node, |it| match node.find(Rule::block) {
            Some(block) => it.block(block).map(LambdaBody::Block),
            None => it.expression_in(node).map(LambdaBody::Expr),
        })?;
        Ok((ExprKind::Lambda(Box::new(Lambda { parameters, body })), arrow.span()))
    }

    fn lambda_parameter(&mut self, node: Node) -> Built<Parameter> {
        if node.rule() == Rule::parameter {
            return self.parameter(node, Self::local_type);
        }
        let (modifiers, name): (Modifiers, _) = (self.modifiers(node), ident(node));
        let ty = Type { kind: TypeKind::Inferred, span: name.span };
        Ok(Parameter { modifiers, ty, is_varargs: false, name })
    }
}
