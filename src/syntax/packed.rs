//! The library's trees as bytes. The build script packs them, and a run unpacks only the members
//! that it uses, which costs a small fraction of parsing them.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tree::{Class, ClassBody, Declaration, Import, Method, Summary, Unit};
use crate::diagnostic::{FileId, Span};

/// A file with one top-level class.
#[derive(Serialize, Deserialize)]
pub struct PackedFile<'a> {
    pub imports: Vec<Import>,
    #[serde(borrow)]
    pub class: Piece<'a>,
}

/// A class or a member, still packed.
#[derive(Serialize, Deserialize)]
pub struct Piece<'a> {
    #[serde(borrow)]
    pub summary: Summary<'a>,
    /// What stands between the quotes of each `@Feature("…")`.
    pub features: Vec<String>,
    /// The declaration without a method's body or a class's members.
    #[serde(borrow)]
    head: Cow<'a, [u8]>,
    /// That body, or those members as pieces.
    #[serde(borrow)]
    rest: Cow<'a, [u8]>,
}

thread_local! {
    /// Where the span that was last packed or unpacked starts.
    static LAST_START: Cell<u32> = const { Cell::new(0) };
}

/// A span is packed as its distance from the last and its length. Those are small and recur, so the
/// trees compress far better than with offsets.
impl Serialize for Span {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let distance = self.start.wrapping_sub(LAST_START.replace(self.start)) as i32;
        (distance, self.end.wrapping_sub(self.start)).serialize(out)
    }
}

impl<'a> Deserialize<'a> for Span {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Span, D::Error> {
        let (distance, length) = <(i32, u32)>::deserialize(input)?;
        let start = LAST_START.get().wrapping_add_signed(distance);
        LAST_START.set(start);
        Ok(Span { file: FileId::LIBRARY, start, end: start.wrapping_add(length) })
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    LAST_START.set(0);
    postcard::to_extend(value, Vec::new()).expect("all of the library can be packed")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    LAST_START.set(0);
    postcard::from_bytes(bytes).expect("the bytes were packed by this same code")
}

impl<'a> PackedFile<'a> {
    /// The bytes for a file, unless it has no class or several.
    pub fn pack(unit: &Unit) -> Option<Vec<u8>> {
        let [class] = &unit.classes[..] else { return None };
        let class = Declaration::Class(class.clone());
        Some(encode(&PackedFile { imports: unit.imports.clone(), class: Piece::pack(&class) }))
    }

    pub fn unpack(bytes: &'a [u8]) -> PackedFile<'a> {
        decode(bytes)
    }
}

impl<'a> Piece<'a> {
    fn pack(declaration: &'a Declaration) -> Piece<'a> {
        let (head, rest) = match declaration {
            Declaration::Method(method) => {
                let head = Method { body: None, ..(**method).clone() };
                (Declaration::Method(Rc::new(head)), encode(&method.body))
            }
            Declaration::Class(class) => {
                let body = ClassBody { members: Vec::new(), span: class.body.span };
                let head = Class { constants: Vec::new(), body, ..(**class).clone() };
                let members = class.declarations();
                (
                    Declaration::Class(Rc::new(head)),
                    encode(&members.iter().map(Piece::pack).collect::<Vec<_>>()),
                )
            }
            _ => (declaration.clone(), Vec::new()),
        };
        let annotations = declaration.modifiers().into_iter().flat_map(|it| &it.annotations);
        let features = annotations.filter(|it| &*it.name.last().name == "Feature");
        Piece {
            summary: declaration.summary(),
            features: features.flat_map(|it| it.words()).collect(),
            head: encode(&head).into(),
            rest: rest.into(),
        }
    }

    /// The declaration without a method's body or a class's members.
    pub fn head(&self) -> Declaration {
        decode(&self.head)
    }

    /// The same with a method's body.
    pub fn whole(&self) -> Declaration {
        let mut declaration = self.head();
        if let Declaration::Method(method) = &mut declaration {
            Rc::make_mut(method).body = decode(&self.rest);
        }
        declaration
    }

    /// A class's [declarations](Class::declarations).
    pub fn members(&self) -> Vec<Piece<'a>> {
        match self.rest {
            Cow::Borrowed(bytes) => decode(bytes),
            Cow::Owned(_) => unreachable!("a piece owns its bytes only while it is being packed"),
        }
    }
}
