//! Offsets and sizes, against those that real JVMs gave for random classes in each header mode.

use std::collections::BTreeMap;

use jmem::memory::{Memory, ShapeId, ShapeSpec, Type};
use serde::Deserialize;

use super::settings;

#[derive(Deserialize)]
struct Measured {
    /// The types of each class's fields, top class first.
    hierarchies: Vec<Vec<String>>,
    layouts: Vec<Group>,
    statics: Vec<String>,
    /// By the size of a reference.
    static_offsets: BTreeMap<u32, Vec<Vec<u32>>>,
    mirror_base: BTreeMap<String, u32>,
    array_base: BTreeMap<String, Vec<u32>>,
}

#[derive(Deserialize)]
struct Group {
    modes: Vec<String>,
    /// For each hierarchy, every field's offset and then the size.
    rows: Vec<Vec<u32>>,
}

fn measured() -> Measured {
    serde_json::from_str(include_str!("../../data/layouts.json")).unwrap()
}

/// A mode is such as `17 nocoops`.
fn memory(mode: &str) -> Box<Memory> {
    let (jdk, headers) = mode.split_once(' ').unwrap();
    let flags = match headers {
        "default" => "",
        "nocoops" => "-XX:-UseCompressedOops",
        "noccp" => "-XX:-UseCompressedClassPointers",
        "neither" => "-XX:-UseCompressedOops -XX:-UseCompressedClassPointers",
        "coh" => "-XX:+UseCompactObjectHeaders",
        "coh-nocoops" => "-XX:+UseCompactObjectHeaders -XX:-UseCompressedOops",
        _ => panic!("{mode}"),
    };
    Memory::new(&settings(jdk.parse().unwrap(), flags)).unwrap()
}

fn spec(types: &str, superclass: Option<ShapeId>) -> ShapeSpec {
    let fields = types.chars().map(|ty| ("f".into(), Type::from_descriptor(&ty.to_string())));
    ShapeSpec { superclass, fields: fields.collect(), ..ShapeSpec::default() }
}

#[test]
fn instance_fields() {
    let measured = measured();
    for (group, mode) in
        measured.layouts.iter().flat_map(|it| it.modes.iter().map(move |mode| (it, mode)))
    {
        let mut memory = memory(mode);
        for (classes, wanted) in measured.hierarchies.iter().zip(&group.rows) {
            let leaf = classes
                .iter()
                .fold(None, |parent, types| Some(memory.define_shape(spec(types, parent))));
            let shape = memory.shape(leaf.unwrap());
            let got: Vec<u32> =
                shape.fields.iter().map(|field| field.offset).chain([shape.size]).collect();
            assert_eq!(&got, wanted, "{classes:?} in mode {mode}");
        }
    }
}

#[test]
fn statics() {
    let measured = measured();
    for (mode, &base) in &measured.mirror_base {
        let mut memory = memory(mode);
        let rows = &measured.static_offsets[&memory.layout().reference];
        for (types, wanted) in measured.statics.iter().zip(rows) {
            let mirror = memory.mirror_shape(spec(types, None));
            let shape = memory.shape(mirror);
            let got: Vec<u32> = shape.fields.iter().map(|field| field.offset - base).collect();
            assert_eq!(&got, wanted, "{types} in mode {mode}");
            assert!(!types.is_empty() || shape.size == base);
        }
    }
}

#[test]
fn array_elements() {
    for (mode, wanted) in &measured().array_base {
        let types = [Type::Byte, Type::Char, Type::Int, Type::Long, Type::Reference];
        let layout = *memory(mode).layout();
        assert_eq!(&types.map(|ty| layout.array_base(ty))[..], wanted, "{mode}");
    }
}
