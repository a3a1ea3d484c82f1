//! `jmem.Conventions`: how each locale writes numbers and dates, from a table measured on real JDKs.

use super::{release, text_of};
use crate::machine::prelude::*;

/// A locale's name stands on a line. The lines under it start with a tab, and hold a key, the last
/// release for which the value holds, and the value.
static TABLE: &str = include_str!("../../../../library/jdk-locales.txt");

/// `Conventions.find(locale, key, index)`: null if the table lacks the locale or the item.
pub fn find(m: &mut Machine, a: &Args) -> Outcome {
    let (locale, key) = (text_of(m, a.reference(0))?, text_of(m, a.reference(1))?);
    m.charge(1_000);
    let items = value(&locale, &key, release(m).number());
    match items.and_then(|it| it.split('|').nth(a.int(2) as usize)) {
        Some(item) => Ok(m.new_text(item)?.into()),
        None => Ok(Value::NULL),
    }
}

/// A country lists only what differs from its language, and a language what differs from English.
fn value(locale: &str, key: &str, release: u32) -> Option<&'static str> {
    let mut lines = TABLE.lines();
    lines.find(|&line| line == locale)?;
    let own = lines.map_while(|line| line.strip_prefix('\t')).find_map(|line| {
        let (last, value) = line.strip_prefix(key)?.strip_prefix(' ')?.split_once(' ')?;
        (release <= last.parse().ok()?).then_some(value)
    });
    let parent = locale.split_once('_').map_or("en", |(language, _)| language);
    own.or_else(|| value(Some(parent).filter(|&it| it != locale)?, key, release))
}
