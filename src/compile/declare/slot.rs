//! A member's declaration, which in the library is parsed only on demand.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::File;
use crate::compile::symbols::{CONSTRUCTOR, Class, Field, Method, Name};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, MethodKind};
use crate::syntax::{Piece, PieceKind};

pub use crate::syntax::PieceKind as SlotKind;

pub struct Slot {
    /// `<init>` for a constructor, and empty for an initialiser.
    pub name: Name,
    pub kind: SlotKind,
    /// As written.
    pub flags: tree::Flags,
    /// A method's body, a field's value, or an enum constant's class body.
    pub has_body: bool,
    pub span: Span,
    source: Source,
    pub(super) symbol: OnceCell<Option<Symbol>>,
}

enum Source {
    Parsed(Declaration),
    Outlined {
        piece: Piece,
        head: OnceCell<Option<Declaration>>,
        whole: OnceCell<Option<Declaration>>,
    },
    /// Handed over to the class's own definition when that is made.
    OutlinedClass(Cell<Option<Piece>>),
}

#[derive(Clone)]
pub enum Declaration {
    /// One of the declarators, by its index.
    Field(Rc<tree::Variables>, usize),
    EnumConstant(Rc<tree::EnumConstant>),
    Method(Rc<tree::Method>),
    Initializer(Rc<tree::Initializer>),
    Class(Rc<tree::Class>),
}

#[derive(Clone)]
pub(super) enum Symbol {
    Field(Field),
    Method(Method),
    Class(Class),
}

impl Declaration {
    pub(super) fn all_of(member: &tree::Member) -> Vec<Declaration> {
        match member {
            tree::Member::Field(fields) => (0..fields.declarators.len())
                .map(|it| Declaration::Field(fields.clone(), it))
                .collect(),
            tree::Member::Method(method) => vec![Declaration::Method(method.clone())],
            tree::Member::Initializer(block) => vec![Declaration::Initializer(block.clone())],
            tree::Member::Class(class) => vec![Declaration::Class(class.clone())],
        }
    }
}

impl Slot {
    pub(super) fn parsed(declaration: Declaration) -> Slot {
        let unnamed;
        let (kind, name, flags, has_body) = match &declaration {
            Declaration::Field(fields, index) => {
                let field = &fields.declarators[*index];
                (SlotKind::Field, &field.name, fields.modifiers.flags, field.value.is_some())
            }
            Declaration::EnumConstant(it) => {
                (SlotKind::EnumConstant, &it.name, tree::Flags::STATIC, it.body.is_some())
            }
            Declaration::Method(it) => {
                let is_method = it.kind == MethodKind::Method;
                let kind = if is_method { SlotKind::Method } else { SlotKind::Constructor };
                (kind, &it.name, it.modifiers.flags, it.body.is_some())
            }
            Declaration::Initializer(block) => {
                unnamed = tree::Ident { name: "".into(), span: block.span.first() };
                let flags =
                    if block.is_static { tree::Flags::STATIC } else { tree::Flags::empty() };
                (SlotKind::Initializer, &unnamed, flags, true)
            }
            Declaration::Class(it) => (SlotKind::Class, &it.name, it.modifiers.flags, true),
        };
        let span = name.span;
        let name =
            if kind == SlotKind::Constructor { CONSTRUCTOR.into() } else { name.name.clone() };
        Slot {
            name,
            kind,
            flags,
            has_body,
            span,
            source: Source::Parsed(declaration),
            symbol: OnceCell::new(),
        }
    }

    pub(super) fn outlined(piece: Piece, file: &File) -> Slot {
        let Piece { kind, flags, name: span, .. } = piece;
        let name =
            if kind == PieceKind::Constructor { CONSTRUCTOR } else { file.sources.text(span) };
        let has_body = piece.body.is_some();
        let source = match kind {
            PieceKind::Class => Source::OutlinedClass(Cell::new(Some(piece))),
            _ => Source::Outlined { piece, head: OnceCell::new(), whole: OnceCell::new() },
        };
        Slot { name: name.into(), kind, flags, has_body, span, source, symbol: OnceCell::new() }
    }

    pub(super) fn take_outlined_class(&self) -> Option<Piece> {
        match &self.source {
            Source::OutlinedClass(piece) => piece.take(),
            _ => None,
        }
    }

    /// For a library method, its text from the parameters on.
    pub(super) fn text_after_name<'f>(&self, file: &'f File) -> Option<&'f str> {
        let Source::Outlined { piece, .. } = &self.source else { return None };
        Some(file.sources.text(Span { start: piece.name.end, ..piece.span }))
    }

    /// The declaration, perhaps without its body.
    pub(super) fn signature(&self, file: &File) -> Option<Declaration> {
        match &self.source {
            Source::Outlined { piece, head, whole } if self.has_body && whole.get().is_none() => {
                head.get_or_init(|| {
                    reported(piece.parse_signature(&file.sources), file).and_then(only)
                })
                .clone()
            }
            _ => self.declaration(file),
        }
    }

    pub fn declaration(&self, file: &File) -> Option<Declaration> {
        let (piece, head, whole) = match &self.source {
            Source::Parsed(declaration) => return Some(declaration.clone()),
            Source::OutlinedClass(_) => return None,
            Source::Outlined { piece, head, whole } => (piece, head, whole),
        };
        let parse = || match head.get() {
            _ if self.kind == SlotKind::EnumConstant => Some(Declaration::EnumConstant(Rc::new(
                reported(piece.parse_constant(&file.sources), file)?,
            ))),
            Some(Some(Declaration::Method(head))) => {
                let body = reported(piece.parse_body(&file.sources), file)?;
                Some(Declaration::Method(Rc::new(tree::Method {
                    body,
                    span: piece.span,
                    ..(**head).clone()
                })))
            }
            _ => only(reported(piece.parse_member(&file.sources), file)?),
        };
        whole.get_or_init(parse).clone()
    }
}

fn reported<T>(parsed: Result<T, Diagnostic>, file: &File) -> Option<T> {
    parsed.map_err(|fault| file.report(fault)).ok()
}

/// A piece declares one thing, even where its text declares several fields.
fn only(member: tree::Member) -> Option<Declaration> {
    Declaration::all_of(&member).pop()
}
