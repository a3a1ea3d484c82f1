//! Cuts a library file into its members with a byte scan, so that only what a run uses is parsed.

use super::tree::{Class, EnumConstant, Flags, ImportKind, Member};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};

/// A library file. Every name is a span, so outlining allocates next to nothing.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Each import's kind and its dotted path, without a final `.*`.
    pub imports: Vec<(ImportKind, Span)>,
    /// The file's one top-level class.
    pub class: Piece,
}

/// A class or a member, not yet parsed.
#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    /// Empty for an initialiser. `int a, b;` gives two pieces that differ only in their names.
    pub name: Span,
    /// The modifiers as written.
    pub flags: Flags,
    /// What stands between the quotes of each `@Feature("…")`.
    pub features: Vec<Span>,
    /// The whole declaration, annotations included.
    pub span: Span,
    /// From the `{` of a body, or the `=` of a field's value, to the end of the declaration.
    pub body: Option<Span>,
    /// The members of a class, in order.
    pub members: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Class,
    EnumConstant,
    Field,
    Method,
    Constructor,
    Initializer,
}

/// Outlines a library file.
pub fn outline(_sources: &Sources, _file: FileId) -> Result<Outline, Diagnostic> {
    Err(Diagnostic::unplaced("no parser yet"))
}

impl Piece {
    /// Parses a class without its members and constants.
    pub fn parse_header(&self, _sources: &Sources) -> Result<Class, Diagnostic> {
        Err(Diagnostic::unplaced("no parser yet"))
    }

    /// Parses a method or constructor without its body, or a field without its value. A field has
    /// the one declarator that this piece names.
    pub fn parse_signature(&self, _sources: &Sources) -> Result<Member, Diagnostic> {
        Err(Diagnostic::unplaced("no parser yet"))
    }

    /// Parses all of a method, constructor, initialiser, field or class. A field has the one
    /// declarator that this piece names.
    pub fn parse_member(&self, _sources: &Sources) -> Result<Member, Diagnostic> {
        Err(Diagnostic::unplaced("no parser yet"))
    }

    /// Parses the body alone of a method, constructor or initialiser, if it has one.
    pub fn parse_body(&self, _sources: &Sources) -> Result<Option<super::tree::Block>, Diagnostic> {
        Err(Diagnostic::unplaced("no parser yet"))
    }

    /// Parses an enum constant.
    pub fn parse_constant(&self, _sources: &Sources) -> Result<EnumConstant, Diagnostic> {
        Err(Diagnostic::unplaced("no parser yet"))
    }
}
