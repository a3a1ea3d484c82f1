//! Switches and patterns.

use super::{Builder, Built, Stop};
use crate::diagnostic::Diagnostic;
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{Case, CaseBody, CaseLabel, Pattern, PatternKind, Switch, Type};

impl Builder {
    pub(super) fn switch_statement(&mut self, node: Node) -> Built<Switch> {
        let switch = self.switch(node)?;
        for case in &switch.cases {
            if let CaseBody::Expr(body) = &case.body {
                self.require_effect(body);
            }
        }
        Ok(switch)
    }

    pub(super) fn switch(&mut self, node: Node) -> Built<Switch> {
        let selector = self.expression_in(node)?;
        let cases = self.each(node, Rule::case, Self::case)?;
        let has_colon = |case: &Case| matches!(case.body, CaseBody::Statements(_));
        if let Some(odd) = cases.iter().find(|case| has_colon(case) != has_colon(&cases[0])) {
            self.errors.push(
                Diagnostic::error(odd.span, "this switch mixes `->` and `:`")
                    .related(cases[0].span, "the first case is written the other way")
                    .hint("use one of them for every case"),
            );
        }
        Ok(Switch { selector, cases, span: node.span() })
    }

    fn case(&mut self, node: Node) -> Built<Case> {
        let mut labels = Vec::new();
        for label in node.children() {
            labels.push(match label.rule() {
                Rule::DEFAULT => CaseLabel::Default(label.span()),
                Rule::pattern => CaseLabel::Pattern(self.pattern(label, Self::ty)?),
                Rule::case_expression => CaseLabel::Constant(self.expression(label)?),
                _ => continue,
            });
        }
        if let Some(word) = node.find(Rule::DEFAULT).filter(|_| node.has(Rule::CASE)) {
            let first = node.find(Rule::case_expression).map(Node::text);
            if first != Some("null") || !matches!(labels[..], [_, CaseLabel::Default(_)]) {
                let hint = "write `default` by itself, or `case null, default`";
                self.error(word.span(), "`default` can't be one of these labels", hint);
            }
        }
        let guard = self.optional(node, Rule::guard, |it, guard| {
            if !node.has(Rule::pattern) {
                let hint = "test the condition with an `if` inside the case";
                it.error(guard.span(), "only a pattern can have a `when`", hint);
            }
            it.expression(guard.get(Rule::case_expression)?)
        })?;
        Ok(Case { labels, guard, body: self.case_body(node)?, span: node.span() })
    }

    fn case_body(&mut self, case: Node) -> Built<CaseBody> {
        let Some(arrow) = case.find(Rule::arrow) else {
            if case.has(Rule::missing_colon) {
                return Err(Stop);
            }
            return Ok(CaseBody::Statements(self.each(case, Rule::statement, Self::statement)?));
        };
        Ok(match self.optional(arrow, Rule::statement, Self::statement)? {
            Some(statement) => CaseBody::Stmt(Box::new(statement)),
            None => CaseBody::Expr(self.expression_in(arrow)?),
        })
    }

    /// `build_type` builds the type of a binding, which may be `var` only inside a record pattern.
    pub(super) fn pattern(
        &mut self,
        node: Node,
        build_type: fn(&mut Self, Node) -> Built<Type>,
    ) -> Built<Pattern> {
        let kind = if node.rule() == Rule::any_pattern {
            PatternKind::Any
        } else if node.has(Rule::identifier) {
            PatternKind::Binding(Box::new(self.parameter(node, build_type)?))
        } else {
            let components = node
                .children()
                .filter(|child| matches!(child.rule(), Rule::pattern | Rule::any_pattern))
                .map(|component| self.pattern(component, Self::local_type))
                .collect::<Built<_>>()?;
            PatternKind::Record { ty: self.ty(node.get(Rule::r#type)?)?, components }
        };
        Ok(Pattern { kind, span: node.span() })
    }
}
