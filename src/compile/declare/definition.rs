//! A class's declaration, and the symbols made from it so far.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::slot::{Source, Symbol};
use super::{Declaration, Entry, Scope, Slot, SlotKind, modifiers};
use crate::compile::constant::Constant;
use crate::compile::symbols::{
    Class, ClassData, ClassKind, Field, Flags, Method, Name, Nesting, Supertypes,
};
use crate::compile::types::TypeVariable;
use crate::syntax::packed::Piece;
use crate::syntax::tree;

pub struct Definition {
    pub class: Class,
    /// Where the header is resolved: type parameters are visible, and members are not.
    pub header_scope: Scope,
    pub scope: Scope,
    /// Enum constants or record components, then the members in order.
    pub slots: Vec<Slot>,
    by_name: FxHashMap<Name, SmallVec<[u32; 2]>>,
    /// The declaration, which for a library class lacks the members.
    pub header: Rc<tree::Class>,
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

impl Placement {
    pub(super) fn top_level(internal_name: Name) -> Placement {
        Placement { nesting: Nesting::TopLevel, internal_name, has_instance: false }
    }
}

impl Definition {
    /// Declares a class that stands in `around`.
    pub fn parsed(syntax: Rc<tree::Class>, around: &Scope, placement: Placement) -> Class {
        let slots =
            syntax.declarations().into_iter().map(|it| Slot::new(Source::Parsed(it))).collect();
        Definition::declare(syntax, slots, around, placement)
    }

    pub(super) fn packed(
        piece: &Piece<'static>,
        around: &Scope,
        placement: Placement,
    ) -> Option<Class> {
        let Declaration::Class(header) = piece.head() else { return None };
        let members = piece.members();
        let mut slots = Vec::with_capacity(members.len());
        let enabled = members.into_iter().filter(|it| around.file().is_enabled(it));
        slots.extend(enabled.map(|member| Slot::new(Source::Packed(member))));
        Some(Definition::declare(header, slots, around, placement))
    }

    fn declare(
        header: Rc<tree::Class>,
        slots: Vec<Slot>,
        around: &Scope,
        placement: Placement,
    ) -> Class {
        let kind = match header.kind {
            tree::ClassKind::Class => ClassKind::Class,
            tree::ClassKind::Interface => ClassKind::Interface,
            tree::ClassKind::Enum => ClassKind::Enum,
            tree::ClassKind::Record => ClassKind::Record,
            tree::ClassKind::Annotation => ClassKind::Annotation,
        };
        let outer = around.class().cloned();
        let flags = modifiers::of_class(
            header.modifiers.flags,
            kind,
            placement.nesting,
            outer.as_ref(),
            &slots,
        );
        let class = Class::from(ClassData {
            name: header.name.name.clone(),
            internal_name: placement.internal_name,
            package: around.file().package.clone(),
            kind,
            flags,
            nesting: placement.nesting,
            outer,
            has_outer_instance: placement.has_instance && !flags.contains(Flags::STATIC),
            is_library: around.world().is_library(),
            span: header.name.span,
            definition: RefCell::new(None),
        });
        class.definition.replace(Some(Rc::new(Definition::new(&class, header, slots, around))));
        around.world().own(&class);
        if class.nesting == Nesting::TopLevel {
            around.file().top_level.borrow_mut().push(class.clone());
        }
        class
    }

    fn new(class: &Class, header: Rc<tree::Class>, slots: Vec<Slot>, around: &Scope) -> Definition {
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
            header,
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
            match &slot.source {
                Source::Packed(piece) => Definition::packed(piece, &self.scope, placement),
                Source::Parsed(Declaration::Class(syntax)) => {
                    Some(Definition::parsed(syntax.clone(), &self.scope, placement))
                }
                Source::Parsed(_) => None,
            }
            .map(Symbol::Class)
        };
        match slot.symbol.get_or_init(declare) {
            Some(Symbol::Class(class)) => Some(class.clone()),
            _ => None,
        }
    }
}
