//! Whether a switch has a case for every value.
//!
//! The cases are the rows of a table with a column for each value still to be matched. The first
//! column's type is split into its constants, permitted subclasses or components, until a part is
//! found that no row matches.

use super::labels::{is_total, is_unguarded};
use crate::compile::symbols::{Class, ClassKind, Field, Flags};
use crate::compile::typed::{Case, CaseLabel, ComponentPattern, Pattern, Switch};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};

/// Coverage is as hard as satisfiability, so the search is bounded, in cells looked at.
const MOST_WORK: usize = 5_000_000;
const MOST_NAMED: usize = 4;

pub fn check(switch: &Switch, span: Span) -> Option<Diagnostic> {
    if !switch.must_be_exhaustive || switch.cases.iter().any(Case::is_default) {
        return None;
    }
    let labels =
        switch.cases.iter().filter(|case| is_unguarded(case)).flat_map(|case| &case.labels);
    let rows: Vec<Row> = labels
        .filter_map(|label| match label {
            CaseLabel::Pattern(pattern) => Some(vec![Cell::Pattern(pattern)]),
            CaseLabel::EnumConstant(constant) => Some(vec![Cell::Constant(constant)]),
            _ => None,
        })
        .collect();
    let mut search = Search { work: 0 };
    let gaps = search.gaps(std::slice::from_ref(&switch.selector.ty), &rows);
    if search.work > MOST_WORK {
        let error = Diagnostic::error(span, "this switch has too many combinations to check");
        return Some(error.hint("add a `default`").gap());
    }
    let mut names: Vec<String> =
        gaps.iter().take(MOST_NAMED).map(|gap| format!("`{}`", gap[0])).collect();
    names.extend((gaps.len() > MOST_NAMED).then(|| "more".to_owned()));
    (!gaps.is_empty()).then(|| {
        Diagnostic::error(span, "this switch doesn't cover every value")
            .label(format!("not covered: {}", names.join(", ")))
            .hint("add the missing cases, or a `default`")
    })
}

#[derive(Clone, Copy)]
enum Cell<'t> {
    Any,
    Pattern(&'t Pattern),
    Constant(&'t Field),
}

type Row<'t> = Vec<Cell<'t>>;

/// Values that no row matches, written as a pattern for each column.
type Gap = Vec<String>;

impl<'t> Cell<'t> {
    fn is_total(self, ty: &Type) -> bool {
        match self {
            Cell::Any => true,
            Cell::Pattern(pattern) => is_total(pattern, ty),
            Cell::Constant(_) => false,
        }
    }

    fn components(self, class: &Class) -> Option<&'t [ComponentPattern]> {
        match self {
            Cell::Pattern(Pattern::Record { ty, components, .. }) if ty.class() == Some(class) => {
                Some(components)
            }
            _ => None,
        }
    }
}

struct Search {
    work: usize,
}

impl Search {
    fn gaps(&mut self, columns: &[Type], rows: &[Row]) -> Vec<Gap> {
        self.work += (rows.len() + 1) * (columns.len() + 1);
        let is_matched =
            rows.iter().any(|row| row.iter().zip(columns).all(|(cell, ty)| cell.is_total(ty)));
        if is_matched || self.work > MOST_WORK {
            return Vec::new();
        }
        let Some((ty, rest)) = columns.split_first() else { return vec![Gap::new()] };
        let is_split = rows.iter().any(|row| !row[0].is_total(ty));
        match ty {
            Type::Variable(variable) => self.narrowed(variable.upper(), rest, rows),
            Type::Intersection(parts) => {
                let each = parts.iter().map(|part| self.narrowed(part.clone(), rest, rows));
                each.min_by_key(Vec::len).unwrap_or_default()
            }
            Type::Class(it) if is_split => match it.class.kind {
                ClassKind::Enum => self.of_enum(ty, &it.class, rest, rows),
                ClassKind::Record => self.of_record(ty, &it.class, rest, rows),
                _ if is_only_its_subclasses(&it.class) => self.of_sealed(ty, &it.class, rest, rows),
                _ => self.of_whole(ty, rest, rows),
            },
            _ => self.of_whole(ty, rest, rows),
        }
    }

    fn narrowed(&mut self, ty: Type, rest: &[Type], rows: &[Row]) -> Vec<Gap> {
        self.gaps(&[&[ty], rest].concat(), rows)
    }

    /// The gaps in the other columns, among the rows whose first cell `matches` the value `name`.
    fn of_value(
        &mut self,
        name: &str,
        rest: &[Type],
        rows: &[Row],
        matches: impl Fn(Cell) -> bool,
    ) -> Vec<Gap> {
        let rows: Vec<Row> =
            rows.iter().filter(|row| matches(row[0])).map(|row| row[1..].to_vec()).collect();
        let mut gaps = self.gaps(rest, &rows);
        gaps.iter_mut().for_each(|gap| gap.insert(0, name.to_owned()));
        gaps
    }

    fn of_whole(&mut self, ty: &Type, rest: &[Type], rows: &[Row]) -> Vec<Gap> {
        self.of_value(&format!("{} _", ty.erasure()), rest, rows, |cell| cell.is_total(ty))
    }

    fn of_enum(&mut self, ty: &Type, class: &Class, rest: &[Type], rows: &[Row]) -> Vec<Gap> {
        let of_constant = |constant: Field| {
            self.of_value(&constant.name, rest, rows, |cell| {
                matches!(cell, Cell::Constant(it) if *it == constant) || cell.is_total(ty)
            })
        };
        class.enum_constants().into_iter().flat_map(of_constant).take(MOST_NAMED + 1).collect()
    }

    fn of_sealed(&mut self, ty: &Type, class: &Class, rest: &[Type], rows: &[Row]) -> Vec<Gap> {
        let possible =
            class.permitted().into_iter().map(|it| it.this_type()).filter(|it| it.may_overlap(ty));
        possible
            .flat_map(|subtype| self.narrowed(subtype, rest, rows))
            .take(MOST_NAMED + 1)
            .collect()
    }

    fn of_record(&mut self, ty: &Type, class: &Class, rest: &[Type], rows: &[Row]) -> Vec<Gap> {
        let Some(model) = rows.iter().find_map(|row| row[0].components(class)) else {
            return self.of_whole(ty, rest, rows);
        };
        let columns: Vec<Type> = model.iter().map(|it| &it.value.ty).chain(rest).cloned().collect();
        let spread = rows.iter().filter_map(|row| {
            let cells = match row[0].components(class) {
                Some(components) => {
                    components.iter().map(|it| Cell::Pattern(&it.pattern)).collect()
                }
                None if row[0].is_total(ty) => vec![Cell::Any; model.len()],
                None => return None,
            };
            Some([&cells, &row[1..]].concat())
        });
        let mut gaps = self.gaps(&columns, &spread.collect::<Vec<Row>>());
        for gap in &mut gaps {
            let components: Vec<String> = gap.drain(..model.len()).collect();
            gap.insert(0, format!("{class}({})", components.join(", ")));
        }
        gaps
    }
}

fn is_only_its_subclasses(class: &Class) -> bool {
    class.flags.contains(Flags::SEALED)
        && (class.is_interface() || class.flags.contains(Flags::ABSTRACT))
}
