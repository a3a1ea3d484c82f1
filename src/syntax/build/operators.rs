//! Groups the flat list of an expression's operands and operators by precedence.

use super::{Builder, Built, Stop};
use crate::diagnostic::Span;
use crate::syntax::nodes::{Children, Node, Rule};
use crate::syntax::tree::{BinaryOp, Expr, ExprKind, UnaryOp};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Any,
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Comparison,
    Shift,
    Sum,
    Product,
}

fn binary_operator(symbol: &str) -> Option<(BinaryOp, Precedence)> {
    Some(match symbol {
        "||" => (BinaryOp::Or, Precedence::Or),
        "&&" => (BinaryOp::And, Precedence::And),
        "|" => (BinaryOp::BitOr, Precedence::BitOr),
        "^" => (BinaryOp::BitXor, Precedence::BitXor),
        "&" => (BinaryOp::BitAnd, Precedence::BitAnd),
        "==" => (BinaryOp::Eq, Precedence::Equality),
        "!=" => (BinaryOp::Ne, Precedence::Equality),
        "<" => (BinaryOp::Lt, Precedence::Comparison),
        "<=" => (BinaryOp::Le, Precedence::Comparison),
        ">" => (BinaryOp::Gt, Precedence::Comparison),
        ">=" => (BinaryOp::Ge, Precedence::Comparison),
        "<<" => (BinaryOp::Shl, Precedence::Shift),
        ">>" => (BinaryOp::Shr, Precedence::Shift),
        ">>>" => (BinaryOp::Ushr, Precedence::Shift),
        "+" => (BinaryOp::Add, Precedence::Sum),
        "-" => (BinaryOp::Sub, Precedence::Sum),
        "*" => (BinaryOp::Mul, Precedence::Product),
        "/" => (BinaryOp::Div, Precedence::Product),
        "%" => (BinaryOp::Rem, Precedence::Product),
        _ => return None,
    })
}

fn precedence(node: Node) -> Option<Precedence> {
    match node.rule() {
        Rule::operator => {
            Some(binary_operator(node.text()).map_or(Precedence::Assignment, |it| it.1))
        }
        Rule::question => Some(Precedence::Conditional),
        Rule::instanceof => Some(Precedence::Comparison),
        _ => None,
    }
}

/// Whether `node` follows an operand and binds tighter than any operator.
fn is_postfix(node: Node) -> bool {
    use Rule::{index, method_reference, selection, step, type_suffix};
    matches!(node.rule(), selection | index | step | method_reference | type_suffix)
}

/// Whether `node` puts one more level on the tree.
fn is_link(node: Node) -> bool {
    use Rule::{cast, instanceof, operator, question, unary};
    matches!(node.rule(), operator | question | instanceof | unary | cast) || is_postfix(node)
}

impl Builder {
    pub(super) fn expression(&mut self, node: Node) -> Built<Expr> {
        self.grouped(node, node.children())
    }

    /// The part of an expression that comes before its child `end`.
    pub(super) fn expression_before(&mut self, node: Node, end: Node) -> Built<Expr> {
        self.grouped(node, node.children().before(end))
    }

    fn grouped(&mut self, node: Node, mut parts: Children) -> Built<Expr> {
        let links = parts.clone().filter(|&part| is_link(part)).count();
        self.chain(node, links, |it| it.tighter_than(Precedence::Any, &mut parts))
    }

    /// An operand, and the operators after it for as long as they bind tighter than `floor`.
    fn tighter_than(&mut self, floor: Precedence, parts: &mut Children) -> Built<Expr> {
        let mut left = self.operand(parts)?;
        while let Some(level) = parts.peek().and_then(precedence).filter(|&level| level > floor) {
            left = self.infix(left, parts.next().ok_or(Stop)?, level, parts)?;
        }
        Ok(left)
    }

    fn infix(
        &mut self,
        left: Expr,
        operator: Node,
        level: Precedence,
        parts: &mut Children,
    ) -> Built<Expr> {
        if operator.rule() == Rule::instanceof {
            return self.instance_of(left, operator);
        }
        let then = self.optional(operator, Rule::expression, |it, then| {
            it.nested(then, |it| it.expression(then))
        })?;
        // These two group from the right, so their right side takes in their own level.
        let floor = match level {
            Precedence::Assignment => Precedence::Any,
            Precedence::Conditional => Precedence::Assignment,
            _ => level,
        };
        let (left, right) = (Box::new(left), Box::new(self.tighter_than(floor, parts)?));
        let (span, symbol) = (left.span.to(right.span), operator.text());
        let kind = if level == Precedence::Conditional {
            let then = Box::new(then.ok_or(Stop)?);
            let kind = ExprKind::Conditional { condition: left, then, otherwise: right };
            return Ok(Expr { kind, span, focus: operator.span().first() });
        } else if let Some((op, _)) = binary_operator(symbol) {
            ExprKind::Binary { op, left, right }
        } else {
            let op = binary_operator(symbol.trim_end_matches('=')).map(|it| it.0);
            ExprKind::Assign { op, target: left, value: right }
        };
        Ok(Expr { kind, span, focus: operator.span() })
    }

    fn instance_of(&mut self, operand: Expr, test: Node) -> Built<Expr> {
        let (span, operand) = (operand.span.to(test.span()), Box::new(operand));
        let kind = match test.find(Rule::pattern) {
            Some(it) => {
                ExprKind::Matches { operand, pattern: Box::new(self.pattern(it, Self::ty)?) }
            }
            None => {
                ExprKind::InstanceOf { operand, ty: Box::new(self.ty(test.get(Rule::r#type)?)?) }
            }
        };
        Ok(Expr { kind, span, focus: test.get(Rule::INSTANCEOF)?.span() })
    }

    /// An operand with its prefix and postfix operators.
    fn operand(&mut self, parts: &mut Children) -> Built<Expr> {
        let first = parts.next().ok_or(Stop)?;
        let mut expr = match first.rule() {
            Rule::unary if let Some(literal) = self.negative_integer(first, parts) => literal,
            Rule::unary | Rule::cast => {
                let operand = self.operand(parts)?;
                return self.prefixed(first, operand);
            }
            Rule::r#type => {
                let ty = self.result_type(first)?;
                self.after_type(ty, parts.next().ok_or(Stop)?)?
            }
            _ => self.primary(first)?,
        };
        while let Some(postfix) = parts.peek().filter(|&part| is_postfix(part)) {
            parts.next();
            expr = self.postfixed(expr, postfix, parts)?;
        }
        self.refuse_bare_super(&expr);
        Ok(expr)
    }

    /// The least `int` and `long` can only be written together with their sign.
    fn negative_integer(&mut self, sign: Node, parts: &mut Children) -> Option<Expr> {
        let number = parts.peek().filter(|it| sign.text() == "-" && it.rule() == Rule::number)?;
        let digits = number.text().trim_end_matches(['l', 'L']);
        if digits.starts_with('0') || !digits.bytes().all(|it| it.is_ascii_digit() || it == b'_') {
            return None;
        }
        parts.next();
        let span = sign.span().to(number.span());
        Some(Expr { kind: ExprKind::Literal(self.number(number, true)), span, focus: span })
    }

    fn prefixed(&mut self, prefix: Node, operand: Expr) -> Built<Expr> {
        let focus: Span = prefix.span();
        let (span, operand) = (focus.to(operand.span), Box::new(operand));
        let kind = match prefix.text() {
            "+" => ExprKind::Unary { op: UnaryOp::Plus, operand },
            "-" => ExprKind::Unary { op: UnaryOp::Minus, operand },
            "!" => ExprKind::Unary { op: UnaryOp::Not, operand },
            "~" => ExprKind::Unary { op: UnaryOp::Complement, operand },
            step @ ("++" | "--") => {
                ExprKind::Step { increment: step == "++", prefix: true, target: operand }
            }
            _ => ExprKind::Cast { types: self.types_in(Some(prefix))?, operand },
        };
        Ok(Expr { kind, span, focus })
    }
}
