//! Numbers a class's constants as javac does, since the number decides between `ldc` and `ldc_w`.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::program::{Constant, Name, Op, PoolEntry};

pub struct Pool {
    interleaved: bool,
    indices: FxHashMap<Key, u32>,
    /// What the entries so far refer to, and has no index yet.
    waiting: VecDeque<Key>,
    listed: Vec<(u16, PoolEntry)>,
    length: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Entry(PoolEntry),
    NameAndType(Name, Name),
    Text(Name),
}

impl Pool {
    pub fn new(interleaved: bool) -> Pool {
        let (indices, waiting, listed) = Default::default();
        Pool { interleaved, indices, waiting, listed, length: 1 }
    }

    /// The index of the op's operand, or zero if it has none.
    pub fn operand_of(&mut self, op: &Op) -> u16 {
        let entry = match op {
            Op::Push(constant) if !constant.is_immediate() => PoolEntry::Constant(constant.clone()),
            Op::GetStatic(field) | Op::PutStatic(field) => PoolEntry::Field(field.clone()),
            Op::GetField(field) | Op::PutField(field) => PoolEntry::Field(field.clone()),
            Op::Invoke(_, method) => PoolEntry::Method(method.clone()),
            Op::InvokeDynamic(site) => PoolEntry::Dynamic(site.clone()),
            Op::New(class) | Op::NewReferenceArray(class) | Op::NewMultiArray(class, _) => {
                return self.class(class);
            }
            Op::CheckCast(class) | Op::InstanceOf(class) => return self.class(class),
            _ => return 0,
        };
        self.add(Key::Entry(entry))
    }

    pub fn class(&mut self, name: &Name) -> u16 {
        self.add(class_key(name))
    }

    pub fn constant(&mut self, constant: &Constant) {
        self.add(Key::Entry(PoolEntry::Constant(constant.clone())));
    }

    pub fn text(&mut self, text: &Name) {
        self.add(Key::Text(text.clone()));
    }

    /// The entries that code can use and the number of slots, or `None` if there are too many.
    pub fn finish(mut self) -> Option<(Vec<(u16, PoolEntry)>, u16)> {
        self.number_waiting();
        Some((self.listed, u16::try_from(self.length).ok()?))
    }

    fn add(&mut self, key: Key) -> u16 {
        let index = self.number(key);
        if self.interleaved {
            self.number_waiting();
        }
        u16::try_from(index).unwrap_or(u16::MAX)
    }

    fn number_waiting(&mut self) {
        while let Some(key) = self.waiting.pop_front() {
            self.number(key);
        }
    }

    fn number(&mut self, key: Key) -> u32 {
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        let index = self.length;
        self.length += match &key {
            Key::Entry(PoolEntry::Constant(constant)) => constant.kind().slots().into(),
            _ => 1,
        };
        self.waiting.extend(parts(&key).into_iter().flatten());
        if let Key::Entry(entry) = &key {
            self.listed.push((index as u16, entry.clone()));
        }
        self.indices.insert(key, index);
        index
    }
}

fn class_key(name: &Name) -> Key {
    Key::Entry(PoolEntry::Constant(Constant::Class(name.clone())))
}

/// The entries that this one refers to.
fn parts(key: &Key) -> [Option<Key>; 2] {
    let member = |class: Option<&Name>, name: &Name, descriptor: &Name| {
        [class.map(class_key), Some(Key::NameAndType(name.clone(), descriptor.clone()))]
    };
    let text = |text: &Name| Some(Key::Text(text.clone()));
    match key {
        Key::Entry(PoolEntry::Field(it)) => member(Some(&it.class), &it.name, &it.descriptor),
        Key::Entry(PoolEntry::Method(it)) => member(Some(&it.class), &it.name, &it.descriptor),
        Key::Entry(PoolEntry::Dynamic(it)) => member(None, &it.name, &it.descriptor),
        Key::Entry(PoolEntry::Constant(Constant::Class(name))) => [text(name), None],
        Key::Entry(PoolEntry::Constant(Constant::String(units))) => {
            [text(&String::from_utf16_lossy(units).into()), None]
        }
        Key::NameAndType(name, descriptor) => [text(name), text(descriptor)],
        Key::Entry(PoolEntry::Constant(_)) | Key::Text(_) => [None, None],
    }
}
