//! The native methods of collections, big numbers, buffers, files, digests and compression.

mod arrays;
pub mod bytes;
mod digests;
mod disk;
mod trees;
mod words;
mod zlib;

use crate::machine::prelude::*;

static ATOMIC_LONG: KnownField = KnownField::new("java/util/concurrent/atomic/AtomicLong", "value");

#[derive(Default)]
pub struct State {
    disk: disk::Disk,
    zlib: zlib::Streams,
}

pub fn bind(class: &str, name: &str, _: &str) -> Option<Native> {
    Some(match (class, name) {
        ("java/math/Words", _) => words::bind(name)?,
        ("java/util/Arrays", _) => arrays::bind(name)?,
        ("jmem/Bytes", _) => bytes::bind(name)?,
        ("jmem/Chance", _) => crate::machine::variation::bind(name)?,
        ("jmem/Digests", _) => digests::bind(name)?,
        ("jmem/Disk", _) => disk::bind(name)?,
        ("jmem/Unchecked", _) => super::lang::bind("jmem/Reflection", name, "")?,
        ("jmem/Unmodelled", "refuse") => |m, a| {
            let what = m.text(a.reference(0));
            Err(m.refuse(format!("jmem doesn't model {what}")))
        },
        ("java/util/Cloning", "shallow") => super::object::bind("clone")?,
        ("java/util/Random", "advance") => advance_seed,
        ("java/util/TreeMap", "skipDown") => trees::skip_down,
        ("java/util/UUID", "text") => uuid_text,
        ("java/util/zip/Zlib", _) => zlib::bind(name)?,
        _ => return None,
    })
}

fn advance_seed(m: &mut Machine, a: &Args) -> Outcome {
    let seed = m.get(a.reference(0), &ATOMIC_LONG).long();
    let next = Value::from(seed.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11) & ((1 << 48) - 1));
    m.set(a.reference(0), &ATOMIC_LONG, next);
    Ok(m.luck(next.long()).into())
}

fn uuid_text(m: &mut Machine, a: &Args) -> Outcome {
    let mut text = format!("{:016x}{:016x}", a.long(0), a.long(1));
    for dash in [8, 13, 18, 23] {
        text.insert(dash, '-');
    }
    Ok(m.new_text(&text)?.into())
}
