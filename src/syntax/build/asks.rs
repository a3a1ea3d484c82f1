//! An `ask`, and the options after its answer.

use super::{Builder, Built};
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{Ask, Choices, Decimals, Expr, ExprKind, Literal, Name};

/// Each option, with what it takes.
const OPTIONS: [(&str, &str); 4] = [
    ("points", "a number from 0 to 1,000, as in `points: 2` or `points: 0.5`"),
    ("choices", "`auto`, or from 2 to 26 expressions, as in `choices: [16, 24, n * 4]`"),
    ("decimals", "`all`, or a number of places up to 10, as in `decimals: 2`"),
    ("because", "a string, as in `because: \"both refer to one object\"`"),
];

impl Builder {
    pub(super) fn ask(&mut self, node: Node, question: Name) -> Built<Ask> {
        let (points, choices, decimals, because) = Default::default();
        let answer = self.expression_in(node)?;
        let mut ask = Ask { question, answer, points, choices, decimals, because };
        let mut seen = Vec::new();
        for option in node.all(Rule::ask_option) {
            let name = self.name_in(option)?;
            let Some((known, takes)) = OPTIONS.into_iter().find(|it| *it.0 == *name.name) else {
                let hint = "the options are `points`, `choices`, `decimals` and `because`";
                self.error(name.span, format!("`ask` has no option `{}`", name.name), hint);
                continue;
            };
            let was_taken = match option.find(Rule::ask_list) {
                Some(list) => {
                    let written = self.each(list, Rule::expression, Self::expression)?;
                    let fits = known == "choices" && (2..=26).contains(&written.len());
                    fits.then(|| ask.choices = Some(Choices::Written(written))).is_some()
                }
                None => take(known, &self.expression_in(option)?, &mut ask),
            };
            if seen.contains(&known) {
                self.error(name.span, format!("`{known}` is given twice"), "keep one of them");
            } else if !was_taken {
                self.error(
                    option.span(),
                    format!("`{known}` can't be this"),
                    format!("write {takes}"),
                );
            }
            seen.push(known);
        }
        Ok(ask)
    }
}

/// Whether the option can have this value.
fn take(option: &str, value: &Expr, ask: &mut Ask) -> bool {
    use ExprKind::{Literal as Is, Name as Word};
    match (option, &value.kind) {
        ("points", &Is(Literal::Int(it @ 0..=1000))) => ask.points = Some(it.into()),
        ("points", &Is(Literal::Double(it @ 0.0..=1000.0))) => ask.points = Some(it),
        ("choices", Word(it)) if &*it.name == "auto" => ask.choices = Some(Choices::Auto),
        ("decimals", Word(it)) if &*it.name == "all" => ask.decimals = Some(Decimals::All),
        ("decimals", &Is(Literal::Int(it @ 0..=10))) => {
            ask.decimals = Some(Decimals::Places(it as u8))
        }
        ("because", Is(Literal::String(it))) => {
            ask.because = Some(String::from_utf16_lossy(it).into())
        }
        _ => return false,
    }
    true
}
