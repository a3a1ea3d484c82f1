//! The `params` key: constants that vary between the variants of an exercise.

use std::fmt;

use super::Complaint;

/// A name and the values that it may take. There is always at least one.
#[derive(Debug, Clone, PartialEq)]
pub struct Param {
    pub name: String,
    pub(super) values: Values,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Values {
    List(Vec<ParamValue>),
    /// Both ends are included.
    Range {
        from: i64,
        to: i64,
        step: u64,
    },
}

impl Param {
    /// How many values there are.
    pub fn count(&self) -> u64 {
        match self.values {
            Values::List(ref values) => values.len() as u64,
            Values::Range { from, to, step } => (to.abs_diff(from) / step).saturating_add(1),
        }
    }

    /// The value at `index`, counting round and round. One parameter's numbers share a type.
    pub fn value(&self, index: u64) -> ParamValue {
        let index = index % self.count();
        match self.values {
            Values::List(ref values) => widen(&values[index as usize], values),
            Values::Range { from, to, step } => {
                let value = ParamValue::integer(from.saturating_add_unsigned(index * step));
                widen(&value, &[ParamValue::integer(from), ParamValue::integer(to)])
            }
        }
    }
}

fn widen(value: &ParamValue, others: &[ParamValue]) -> ParamValue {
    use ParamValue::{Double, Int, Long};
    let any_double = others.iter().any(|other| matches!(other, Double(_)));
    let any_long = others.iter().any(|other| matches!(other, Long(_)));
    match *value {
        Int(number) if any_double => Double(number.into()),
        Long(number) if any_double => Double(number as f64),
        Int(number) if any_long => Long(number.into()),
        _ => value.clone(),
    }
}

/// A parameter's value, typed as the same literal would be in Java.
#[derive(Debug, Clone, PartialEq)]
pub enum ParamValue {
    Int(i32),
    Long(i64),
    Double(f64),
    Boolean(bool),
    String(String),
}

impl ParamValue {
    /// As a Java constant, such as `static final long size = 8L;`.
    pub fn declaration(&self, name: &str) -> String {
        let (ty, literal) = self.typed_literal();
        format!("static final {ty} {name} = {literal};")
    }

    /// As a Java expression.
    pub fn literal(&self) -> String {
        self.typed_literal().1
    }

    fn typed_literal(&self) -> (&'static str, String) {
        match self {
            ParamValue::Int(_) => ("int", self.to_string()),
            ParamValue::Long(_) => ("long", format!("{self}L")),
            ParamValue::Double(it) if it.is_nan() => ("double", "0.0 / 0.0".into()),
            ParamValue::Double(it) if it.is_infinite() => {
                ("double", format!("{:?} / 0.0", it.signum()))
            }
            ParamValue::Double(_) => ("double", self.to_string()),
            ParamValue::Boolean(_) => ("boolean", self.to_string()),
            // JSON's escapes are also Java's.
            ParamValue::String(text) => ("String", serde_json::Value::from(&**text).to_string()),
        }
    }

    pub(super) fn integer(number: i64) -> ParamValue {
        i32::try_from(number).map_or(ParamValue::Long(number), ParamValue::Int)
    }
}

impl fmt::Display for ParamValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParamValue::Int(value) => value.fmt(f),
            ParamValue::Long(value) => value.fmt(f),
            ParamValue::Double(value) => write!(f, "{value:?}"),
            ParamValue::Boolean(value) => value.fmt(f),
            ParamValue::String(value) => value.fmt(f),
        }
    }
}

/// Replaces each `${name}` in a flag with that parameter's value.
pub(super) fn substitute(flag: &str, params: &[(String, ParamValue)]) -> Result<String, Complaint> {
    let (mut result, mut rest) = (String::new(), flag);
    while let Some((before, opened)) = rest.split_once("${") {
        let (name, after) = opened.split_once('}').ok_or_else(|| {
            Complaint::new("`${` isn't closed").hint("a parameter is written `${name}`")
        })?;
        let Some((_, value)) = params.iter().find(|(known, _)| known == name) else {
            let complaint = Complaint::unknown("parameter", name, params.iter().map(|p| &*p.0));
            return Err(match params {
                [] => complaint.hint(format!("declare it, as in `params: {{{name}: [10, 20]}}`")),
                _ => complaint,
            });
        };
        result += &format!("{before}{value}");
        rest = after;
    }
    Ok(result + rest)
}
