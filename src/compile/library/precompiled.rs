//! The library's compiled classes as bytes. The build script packs them, because compiling the
//! methods that a lesson calls would be half of its run.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Compiled, Library, Origin};
use crate::archive;
use crate::program::{Class, Method};
use crate::settings::Release;
use crate::syntax::packed::{decode, encode};

/// A file is a list of these. The bytes are owned while they are packed, and borrowed in a run.
#[derive(Serialize, Deserialize)]
struct PackedClass<Bytes> {
    name: Bytes,
    /// A [`Class`]. A local one has its methods in it.
    shape: Bytes,
    /// A [`Heading`] for each of the other methods.
    headings: Bytes,
    methods: Bytes,
}

#[derive(Serialize, Deserialize)]
struct Heading<Bytes> {
    name: Bytes,
    descriptor: Bytes,
    /// Where it is among the class's `methods`.
    start: usize,
}

/// The methods of a class, each unpacked only when it is asked for.
pub(super) struct PackedMethods {
    headings: Vec<Heading<&'static [u8]>>,
    bytes: &'static [u8],
}

pub(super) fn class(name: &str, release: Release) -> Option<Compiled> {
    let file: Vec<PackedClass<&[u8]>> = decode(archive::code(top_level(name), release)?);
    let class = file.iter().find(|it| it.name == name.as_bytes())?;
    let methods = PackedMethods { headings: decode(class.headings), bytes: class.methods };
    Some(Compiled::new(decode(class.shape), Origin::Packed(methods)))
}

fn top_level(name: &str) -> &str {
    name.split_once('$').map_or(name, |(outermost, _)| outermost)
}

impl PackedMethods {
    pub fn unpack(&self, name: &str, descriptor: &str) -> Option<Rc<Method>> {
        let wanted = (name.as_bytes(), descriptor.as_bytes());
        let heading = self.headings.iter().find(|it| (it.name, it.descriptor) == wanted)?;
        Some(Rc::new(decode(&self.bytes[heading.start..])))
    }
}

impl Library {
    /// For the build script: all that has been compiled from source, by top-level class.
    pub fn pack(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for compiled in self.classes.borrow().values().flatten() {
            let file = top_level(&compiled.shape.name).to_owned();
            files.entry(file).or_default().push(compiled.pack());
        }
        files.into_iter().map(|(name, classes)| (name, encode(&classes))).collect()
    }
}

impl Compiled {
    fn pack(&self) -> PackedClass<Vec<u8>> {
        let known = self.methods.borrow();
        let mut rest = known.values().flatten().filter_map(|(_, method)| method.clone());
        let mut shape = Class::clone(&self.shape);
        if let Origin::Local = self.origin {
            shape.methods.extend(&mut rest);
        }
        let (mut headings, mut methods) = (Vec::new(), Vec::new());
        for method in rest {
            let [name, descriptor] = [&method.name, &method.descriptor].map(|it| it.to_string());
            headings.push(Heading { name, descriptor, start: methods.len() });
            methods.extend(encode(&method));
        }
        let name = shape.name.as_bytes().to_vec();
        PackedClass { name, shape: encode(&shape), headings: encode(&headings), methods }
    }
}
