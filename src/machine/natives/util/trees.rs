//! The way down a `TreeMap` whose keys are strings or whole numbers.

use crate::machine::natives::lang::boxes::unbox;
use crate::machine::prelude::*;
use crate::machine::strings::chars::{Chars, STRING};

const ENTRY: &str = "java/util/TreeMap$Entry";
static KEY: KnownField = KnownField::new(ENTRY, "key");
static LEFT: KnownField = KnownField::new(ENTRY, "left");
static RIGHT: KnownField = KnownField::new(ENTRY, "right");

/// What each level of the tree costs, in instructions.
const LEVEL_WORK: u64 = 10;

pub fn skip_down(m: &mut Machine, a: &Args) -> Outcome {
    let (root, key) = (a.reference(0), a.reference(1));
    if m.class_of(key) == m.known(&STRING) {
        let text = Chars::of_string(m, key);
        return descend(m, root, key, |m, other| text.compare(m, Chars::of_string(m, other)));
    }
    let value = m.memory.shape(m.memory.shape_of(key)).fields.first().map(|field| field.slot);
    match (unbox(m, key), value) {
        ((Element::Int, number), Some(slot)) => descend(m, root, key, |m, other| {
            number.int().cmp(&(m.memory.get32(other, slot) as i32)) as i32
        }),
        ((Element::Long, number), Some(slot)) => descend(m, root, key, |m, other| {
            number.long().cmp(&(m.memory.get64(other, slot) as i64)) as i32
        }),
        _ => Ok(root.into()),
    }
}

/// Stops at the key's entry, at the last on its way, or at one whose key is of another class.
fn descend(
    m: &mut Machine,
    root: Ref,
    key: Ref,
    compare_with: impl Fn(&mut Machine, Ref) -> i32,
) -> Outcome {
    let (shape, mut entry, mut next) = (m.memory.shape_of(key), root, root);
    // Racing threads can tie the tree into a ring. Going round that is left to the caller.
    for _level in 0..64 {
        if next.is_null() {
            break;
        }
        entry = next;
        m.charge(LEVEL_WORK);
        let other = m.get(entry, &KEY).reference();
        if other.is_null() || m.memory.shape_of(other) != shape {
            break;
        }
        next = match compare_with(m, other) {
            0 => break,
            ..0 => m.get(entry, &LEFT).reference(),
            _ => m.get(entry, &RIGHT).reference(),
        };
    }
    Ok(entry.into())
}
