//! A member's declaration, which in the library is unpacked only on demand.

use std::cell::OnceCell;

use crate::compile::symbols::{CONSTRUCTOR, Class, Field, Method, Name};
use crate::diagnostic::Span;
use crate::syntax::packed::Piece;
use crate::syntax::tree::{self, Summary};
pub use crate::syntax::tree::{Declaration, DeclarationKind as SlotKind};

pub struct Slot {
    /// `<init>` for a constructor, and empty for an initialiser.
    pub name: Name,
    pub kind: SlotKind,
    /// As written.
    pub flags: tree::Flags,
    /// A method's body, a field's value, or an enum constant's class body.
    pub has_body: bool,
    pub span: Span,
    pub(super) source: Source,
    pub(super) symbol: OnceCell<Option<Symbol>>,
}

pub(super) enum Source {
    Parsed(Declaration),
    Packed(Piece<'static>),
}

#[derive(Clone)]
pub(super) enum Symbol {
    Field(Field),
    Method(Method),
    Class(Class),
}

impl Slot {
    pub(super) fn new(source: Source) -> Slot {
        let Summary { kind, name, span, flags, has_body } = match &source {
            Source::Parsed(declaration) => declaration.summary(),
            Source::Packed(piece) => piece.summary.clone(),
        };
        let name = if kind == SlotKind::Constructor { CONSTRUCTOR } else { &name }.into();
        Slot { name, kind, flags, has_body, span, source, symbol: OnceCell::new() }
    }

    /// The declaration, perhaps without its body.
    pub(super) fn signature(&self) -> Declaration {
        match &self.source {
            Source::Parsed(declaration) => declaration.clone(),
            Source::Packed(piece) => piece.head(),
        }
    }

    pub fn declaration(&self) -> Declaration {
        match &self.source {
            Source::Parsed(declaration) => declaration.clone(),
            Source::Packed(piece) => piece.whole(),
        }
    }
}
