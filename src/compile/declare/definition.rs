//! A class's declaration, and the symbols made from it so far.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::slot::Symbol;
use super::{Declaration, Entry, Scope, Slot, SlotKind, modifiers};
use crate::compile::constant::Constant;
use crate::compile::symbols::{
    Class, ClassData, ClassKind, Field, Flags, Method, Name, Nesting, Supertypes,
};
use crate::compile::types::TypeVariable;
use crate::diagnostic::Span;
use crate::syntax::{Piece, tree};

pub struct Definition {
    pub class: Class,
    /// Where the header is resolved: type parameters are visible, and members are not.
    pub header_scope: Scope,
    pub scope: Scope,
    /// Enum constants or record components, then the members in order.
    pub slots: Vec<Slot>,
    by_name: FxHashMap<Name, SmallVec<[u32; 2]>>,
    /// What the header is parsed from, unless the class came parsed.
    outline: Option<Piece>,
    header: OnceCell<Option<Rc<tree::Class>>>,
    /// Whether the last member is a `main` made of a spec's top-level statements.
    pub(super) has_script: Cell<bool>,
    /// A supertype was reported as wrong, so members that seem to be missing may be its.
    pub has_broken_supertype: Cell<bool>,
    pub(super) type_params: OnceCell<Rc<[TypeVariable]>>,
    pub(super) supertypes: RefCell<Option<Rc<Supertypes>>>,
    pub(super) ancestors: OnceCell<Rc<[Class]>>,
    pub(super) permitted: OnceCell<Vec<Class>>,
    pub(super) overloads: RefCell<FxHashMap<Name, Rc<[Method]>>>,
    pub(super) constants: RefCell<FxHashMap<Field, Option<Constant>>>,
    pub functional_method: OnceCell<Option<Method>>,
}

/// Where a class stands in the program.
pub struct Placement {
    pub nesting: Nesting,
    pub internal_name: Name,
    /// Whether the code around the declaration has a `this`.
    pub has_instance: bool,
}

/// What is known of a class before its header is parsed.
struct Identity {
    name: Name,
    kind: ClassKind,
    flags: tree::Flags,
    span: Span,
}

impl Placement {
    pub(super) fn top_level(internal_name: Name) -> Placement {
        Placement { nesting: Nesting::TopLevel, internal_name, has_instance: false }
    }
}

impl Definition {
    /// Declares a class that stands in `around`.
    pub fn parsed(syntax: Rc<tree::Class>, around: &Scope, placement: Placement) -> Class {
        let kind = match syntax.kind {
            tree::ClassKind::Class => ClassKind::Class,
            tree::ClassKind::Interface => ClassKind::Interface,
            tree::ClassKind::Enum => ClassKind::Enum,
            tree::ClassKind::Record => ClassKind::Record,
            tree::ClassKind::Annotation => ClassKind::Annotation,
        };
        let tree::Ident { name, span } = syntax.name.clone();
        let identity = Identity { name, kind, flags: syntax.modifiers.flags, span };
        let constants =
            syntax.constants.iter().map(|it| Declaration::EnumConstant(Rc::new(it.clone())));
        let members = syntax.body.members.iter().flat_map(Declaration::all_of);
        let slots =
            constants.chain(component_fields(&syntax)).chain(members).map(Slot::parsed).collect();
        Definition::declare(identity, slots, around, placement, |it| {
            it.header = Some(syntax).into()
        })
    }

    pub(super) fn outlined(mut piece: Piece, around: &Scope, placement: Placement) -> Class {
        let file = around.file();
        let before_name =
            file.sources.text(Span { end: piece.name.start, ..piece.span }).trim_end();
        let keywords = [
            ("@interface", ClassKind::Annotation),
            ("interface", ClassKind::Interface),
            ("enum", ClassKind::Enum),
            ("record", ClassKind::Record),
        ];
        let keyword = keywords.iter().find(|(word, _)| before_name.ends_with(word));
        let kind = keyword.map_or(ClassKind::Class, |(_, kind)| *kind);
        let name = file.sources.text(piece.name).into();
        let identity = Identity { name, kind, flags: piece.flags, span: piece.name };
        let mut slots = Vec::with_capacity(piece.members.len());
        if kind == ClassKind::Record
            && let Ok(header) = piece.parse_header(&file.sources)
        {
            slots.extend(component_fields(&header).map(Slot::parsed));
        }
        let members =
            std::mem::take(&mut piece.members).into_iter().filter(|it| file.is_enabled(it));
        slots.extend(members.map(|member| Slot::outlined(member, file)));
        Definition::declare(identity, slots, around, placement, |it| it.outline = Some(piece))
    }

    fn declare(
        identity: Identity,
        slots: Vec<Slot>,
        around: &Scope,
        placement: Placement,
        set_source: impl FnOnce(&mut Definition),
    ) -> Class {
        let Identity { name, kind, flags, span } = identity;
        let outer = around.class().cloned();
        let flags = modifiers::of_class(flags, kind, placement.nesting, outer.as_ref(), &slots);
        let class = Class::from(ClassData {
            name,
            internal_name: placement.internal_name,
            package: around.file().package.clone(),
            kind,
            flags,
            nesting: placement.nesting,
            outer,
            has_outer_instance: placement.has_instance && !flags.contains(Flags::STATIC),
            is_library: around.world().is_library(),
            span,
            definition: RefCell::new(None),
        });
        let mut definition = Definition::new(&class, slots, around);
        set_source(&mut definition);
        class.definition.replace(Some(Rc::new(definition)));
        around.world().own(&class);
        if class.nesting == Nesting::TopLevel {
            around.file().top_level.borrow_mut().push(class.clone());
        }
        class
    }

    fn new(class: &Class, slots: Vec<Slot>, around: &Scope) -> Definition {
        let mut by_name: FxHashMap<Name, SmallVec<_>> = FxHashMap::default();
        by_name.reserve(slots.len());
        for (index, slot) in (0..).zip(&slots) {
            by_name.entry(slot.name.clone()).or_default().push(index);
        }
        let header_scope = match class.nesting {
            Nesting::Local => around.with(Entry::LocalClass(class.clone())),
            _ => around.clone(),
        }
        .with(Entry::Header(class.clone()));
        Definition {
            class: class.clone(),
            scope: header_scope.with(Entry::Class(class.clone())),
            header_scope,
            slots,
            by_name,
            outline: None,
            header: OnceCell::new(),
            has_script: Cell::new(false),
            has_broken_supertype: Cell::new(false),
            type_params: OnceCell::new(),
            supertypes: RefCell::new(None),
            ancestors: OnceCell::new(),
            permitted: OnceCell::new(),
            overloads: RefCell::default(),
            constants: RefCell::default(),
            functional_method: OnceCell::new(),
        }
    }

    /// The declaration, which for a library class lacks the members.
    pub fn header(&self) -> Option<&tree::Class> {
        let parse = || {
            let header = self.outline.as_ref()?.parse_header(&self.scope.file().sources);
            header.map(Rc::new).map_err(|fault| self.scope.report(fault)).ok()
        };
        self.header.get_or_init(parse).as_deref()
    }

    /// The header, unless a glance at the text shows that it has nothing after the name.
    pub(super) fn header_with_content(&self) -> Option<&tree::Class> {
        if self.after_name().starts_with('{') { None } else { self.header() }
    }

    /// The text after the name of a library class, which often saves parsing its header.
    pub(super) fn after_name(&self) -> &str {
        let Some(piece) = &self.outline else { return "" };
        self.scope.file().sources.text(Span { start: piece.name.end, ..piece.span }).trim_start()
    }

    /// The slots of this name, with their indices.
    pub fn slots_named<'d>(
        &'d self,
        name: &str,
    ) -> impl Iterator<Item = (usize, &'d Slot)> + use<'d> {
        let indices = self.by_name.get(name).into_iter().flatten();
        indices.map(|&index| (index as usize, &self.slots[index as usize]))
    }

    pub fn member_class(&self, name: &str) -> Option<Class> {
        self.slots_named(name).find_map(|(_, slot)| self.class_in(slot))
    }

    pub fn member_classes(&self) -> Vec<Class> {
        self.slots.iter().filter_map(|slot| self.class_in(slot)).collect()
    }

    pub fn class_in(&self, slot: &Slot) -> Option<Class> {
        if slot.kind != SlotKind::Class {
            return None;
        }
        let declare = || {
            let internal_name = format!("{}${}", self.class.internal_name, slot.name).into();
            let placement =
                Placement { nesting: Nesting::Member, internal_name, has_instance: true };
            Some(Symbol::Class(
                match (slot.take_outlined_class(), slot.signature(self.scope.file())) {
                    (Some(piece), _) => Definition::outlined(piece, &self.scope, placement),
                    (_, Some(Declaration::Class(syntax))) => {
                        Definition::parsed(syntax, &self.scope, placement)
                    }
                    _ => return None,
                },
            ))
        };
        match slot.symbol.get_or_init(declare) {
            Some(Symbol::Class(class)) => Some(class.clone()),
            _ => None,
        }
    }
}

/// The private final fields that a record's components stand for.
fn component_fields(record: &tree::Class) -> impl Iterator<Item = Declaration> {
    record.components.iter().map(|component| {
        let flags = tree::Flags::PRIVATE | tree::Flags::FINAL;
        let (ty, name) = (component.ty.clone(), component.name.clone());
        let variables = tree::Variables {
            modifiers: tree::Modifiers { flags, ..component.modifiers.clone() },
            span: name.span,
            declarators: vec![tree::Declarator { ty, name, value: None }],
        };
        Declaration::Field(Rc::new(variables), 0)
    })
}
