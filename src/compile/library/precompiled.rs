//! The library's compiled classes as bytes. The build script packs them, because compiling the
//! methods that a lesson calls would be half of its run.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Compiled, Library, Source};
use crate::archive;
use crate::program::{Class, Method};
use crate::settings::Release;
use crate::syntax::packed::{decode, encode};

/// A file is a list of these.
#[derive(Serialize, Deserialize)]
struct PackedClass<'a> {
    name: &'a str,
    /// A [`Class`]. A local one has its methods in it.
    shape: &'a [u8],
    /// The name, descriptor and length of each of the others.
    headings: &'a [u8],
    methods: &'a [u8],
}

/// The methods of a class, each unpacked only when it is asked for.
pub(super) struct PackedMethods {
    headings: Vec<(&'static [u8], &'static [u8], usize)>,
    bytes: &'static [u8],
}

pub(super) fn class(name: &str, release: Release) -> Option<Compiled> {
    let file: Vec<PackedClass> = decode(archive::code(top_level(name), release)?);
    let class = file.iter().find(|it| it.name == name)?;
    let methods = PackedMethods { headings: decode(class.headings), bytes: class.methods };
    Some(Compiled::new(decode(class.shape), Source::Packed(methods)))
}

fn top_level(name: &str) -> &str {
    name.split_once('$').map_or(name, |(outermost, _)| outermost)
}

impl PackedMethods {
    pub fn unpack(&self, name: &str, descriptor: &str) -> Option<Rc<Method>> {
        let wanted = (name.as_bytes(), descriptor.as_bytes());
        let index = self.headings.iter().position(|it| (it.0, it.1) == wanted)?;
        let start = self.headings[..index].iter().map(|it| it.2).sum();
        Some(Rc::new(decode(&self.bytes[start..])))
    }
}

impl Library {
    /// All that has been compiled so far, by top-level class.
    pub fn pack(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for (name, compiled) in self.classes.borrow().iter() {
            let parts = compiled.iter().map(|it| (name.clone(), it.pack()));
            files.entry(top_level(name).to_owned()).or_default().extend(parts);
        }
        let pack_file = |classes: Vec<(Rc<str>, [Vec<u8>; 3])>| {
            encode(&Vec::from_iter(classes.iter().map(|(name, [shape, headings, methods])| {
                PackedClass { name, shape, headings, methods }
            })))
        };
        files.into_iter().map(|(name, classes)| (name, pack_file(classes))).collect()
    }
}

impl Compiled {
    /// The shape, the headings and the methods.
    fn pack(&self) -> [Vec<u8>; 3] {
        let known = self.methods.borrow();
        let mut methods = known.values().flatten().filter_map(|(_, method)| method.clone());
        let mut shape = Class::clone(&self.shape);
        if let Source::Local = self.source {
            shape.methods.extend(&mut methods);
        }
        let (mut headings, mut bytes) = (Vec::new(), Vec::new());
        for method in methods {
            let packed = encode(&method);
            headings.push((method.name.clone(), method.descriptor.clone(), packed.len()));
            bytes.extend(packed);
        }
        [encode(&shape), encode(&headings), bytes]
    }
}
