//! Precedence and the values of literals.

use jmem::syntax::Dialect;
use jmem::syntax::tree::{Expr, ExprKind, LambdaBody, Literal, StmtKind};

fn expression(text: &str) -> Expr {
    let unit = super::tree(&format!("return {text};"), Dialect::Spec);
    let StmtKind::Return(Some(value)) = &unit.statements[0].kind else { panic!("{unit:?}") };
    value.clone()
}

/// The text of `expr` with brackets around each operation.
fn bracketed(expr: &Expr, source: &str) -> String {
    let operands: Vec<&Expr> = match &expr.kind {
        ExprKind::Binary { left, right, .. } => vec![left, right],
        ExprKind::Assign { target, value, .. } => vec![target, value],
        ExprKind::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
        ExprKind::Unary { operand, .. }
        | ExprKind::Cast { operand, .. }
        | ExprKind::InstanceOf { operand, .. }
        | ExprKind::Step { target: operand, .. } => vec![operand],
        ExprKind::Lambda(lambda) if let LambdaBody::Expr(body) = &lambda.body => vec![body],
        _ => return source[expr.span.range()].to_owned(),
    };
    let (mut text, mut at) = (String::from("["), expr.span.range().start);
    for operand in operands {
        text += &source[at..operand.span.range().start];
        text += &bracketed(operand, source);
        at = operand.span.range().end;
    }
    text + &source[at..expr.span.range().end] + "]"
}

#[test]
fn operators_group_as_in_java() {
    for expected in [
        "[[a - b] - [c * d]]",
        "[a || [b && [c | [d ^ [e & [f == [g < [h << [i + j]]]]]]]]]",
        "[a = [b += [c ? d : [e ? [f = g] : h]]]]",
        "[[a ? b : c] = d]",
        "[[[a + b] instanceof C] == d]",
        "[[-[a++]] * [(int) [~b.c()]]]",
        "[(a) - b]",
        "[(int) [-b]]",
        "[[a++] + b]",
        "[[a < b] > c]",
        "[a -> [b -> [a + b]]]",
        "[(A) [() -> [a ? b : c]]]",
    ] {
        let text = expected.replace(['[', ']'], "");
        assert_eq!(bracketed(&expression(&text), &format!("return {text};")), expected);
    }
}

fn string(text: &str) -> Literal {
    Literal::String(text.encode_utf16().collect())
}

#[test]
fn literals_have_javas_values() {
    for (text, expected) in [
        ("1_000", Literal::Int(1000)),
        ("-2147483648", Literal::Int(i32::MIN)),
        ("-9223372036854775808L", Literal::Long(i64::MIN)),
        ("0xFFFF_FFFF", Literal::Int(-1)),
        ("0x1e", Literal::Int(30)),
        ("0b101l", Literal::Long(5)),
        ("0_17", Literal::Int(15)),
        ("0", Literal::Int(0)),
        ("09.5", Literal::Double(9.5)),
        ("1.", Literal::Double(1.0)),
        (".5e-1f", Literal::Float(0.05)),
        ("0d", Literal::Double(0.0)),
        ("0f", Literal::Float(0.0)),
        ("4.9e-324", Literal::Double(f64::from_bits(1))),
        ("0x1.8p3", Literal::Double(12.0)),
        ("0x1.fffffeP+127f", Literal::Float(f32::MAX)),
        ("0x0.0000000000001P-1022", Literal::Double(f64::from_bits(1))),
        ("'\\''", Literal::Char(39)),
        ("'\"'", Literal::Char(34)),
        ("'\\377'", Literal::Char(255)),
        ("'\\uD800'", Literal::Char(0xd800)),
        ("'\\u005c\\u005c'", Literal::Char(92)),
        ("\"\\400\\0\\s// /*\"", string(" 0\0 // /*")),
        ("\"\\\\u0041\\uu0042\\uD83D\\uDE00😀\"", string("\\u0041B😀😀")),
        ("\"\"\"  \r\n   a \r\n\r\n    \"b\"\\\n   c\\s\n  \"\"\"", string(" a\n\n  \"b\" c \n")),
        ("\"\"\"\n  a\\\"\"\"\"", string("a\"")),
    ] {
        let ExprKind::Literal(value) = expression(text).kind else { panic!("{text}") };
        assert_eq!(value, expected, "{text}");
    }
}
