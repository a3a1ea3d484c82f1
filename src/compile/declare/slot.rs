//! A member's declaration, which in the library is parsed only on demand.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::File;
use crate::compile::symbols::{CONSTRUCTOR, Class, Field, Method, Name};
use crate::diagnostic::Span;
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
    /// With the whole declaration, once that has been parsed.
    Outlined(Piece, OnceCell<Declaration>),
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
            _ => Source::Outlined(piece, OnceCell::new()),
        };
        Slot { name: name.into(), kind, flags, has_body, span, source, symbol: OnceCell::new() }
    }

    pub(super) fn take_outlined_class(&self) -> Option<Piece> {
        match &self.source {
            Source::OutlinedClass(piece) => piece.take(),
            _ => None,
        }
    }

    /// The declaration, perhaps without its body.
    pub(super) fn signature(&self, file: &File) -> Option<Declaration> {
        self.read(file, false)
    }

    pub fn declaration(&self, file: &File) -> Option<Declaration> {
        self.read(file, true)
    }

    fn read(&self, file: &File, with_body: bool) -> Option<Declaration> {
        let (piece, whole) = match &self.source {
            Source::Parsed(declaration) => return Some(declaration.clone()),
            Source::OutlinedClass(_) => return None,
            Source::Outlined(_, whole) if whole.get().is_some() => return whole.get().cloned(),
            Source::Outlined(piece, whole) => (piece, whole),
        };
        let only = |member: tree::Member| Declaration::all_of(&member).pop();
        let constant = |constant| Some(Declaration::EnumConstant(Rc::new(constant)));
        let parsed = match self.kind {
            SlotKind::EnumConstant => piece.parse_constant(&file.sources).map(constant),
            _ if with_body => piece.parse_member(&file.sources).map(only),
            _ => piece.parse_signature(&file.sources).map(only),
        };
        let declaration = parsed.map_err(|fault| file.report(fault)).ok()??;
        Some(if with_body { whole.get_or_init(|| declaration).clone() } else { declaration })
    }
}
