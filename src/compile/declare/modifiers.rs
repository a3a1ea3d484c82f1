//! The modifiers that a declaration has without writing them.

use super::{Slot, SlotKind};
use crate::compile::symbols::{Class, ClassKind, Flags, Nesting};
use crate::syntax::tree;

pub const ACCESS: Flags = Flags::PUBLIC.union(Flags::PROTECTED).union(Flags::PRIVATE);

pub fn of_class(
    written: tree::Flags,
    kind: ClassKind,
    nesting: Nesting,
    outer: Option<&Class>,
    slots: &[Slot],
) -> Flags {
    let mut flags = Flags::from_bits_truncate(written.bits());
    if kind != ClassKind::Class && nesting != Nesting::TopLevel {
        flags |= Flags::STATIC;
    }
    if nesting == Nesting::Member && outer.is_some_and(Class::is_interface) {
        flags |= Flags::PUBLIC | Flags::STATIC;
    }
    let has_subclasses = || slots.iter().any(|it| it.kind == SlotKind::EnumConstant && it.has_body);
    let has_abstract = || slots.iter().any(|it| it.kind == SlotKind::Method && !it.has_body);
    flags
        | match kind {
            ClassKind::Interface | ClassKind::Annotation => Flags::ABSTRACT,
            ClassKind::Record => Flags::FINAL,
            ClassKind::Enum if !has_subclasses() => Flags::FINAL,
            ClassKind::Enum if has_abstract() => Flags::ABSTRACT,
            ClassKind::Enum | ClassKind::Class => Flags::empty(),
        }
}

pub fn of_member(slot: &Slot, owner: &Class) -> Flags {
    let written = Flags::from_bits_truncate(slot.flags.bits());
    let constant = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
    match slot.kind {
        SlotKind::EnumConstant => constant | Flags::ENUM_CONSTANT,
        SlotKind::Field if owner.is_interface() => constant,
        SlotKind::Constructor if owner.kind == ClassKind::Enum => Flags::PRIVATE,
        SlotKind::Constructor => written & ACCESS,
        SlotKind::Method if !owner.is_interface() || written.contains(Flags::PRIVATE) => written,
        SlotKind::Method if written.intersects(Flags::DEFAULT | Flags::STATIC) => {
            written | Flags::PUBLIC
        }
        SlotKind::Method => written | Flags::PUBLIC | Flags::ABSTRACT,
        _ => written,
    }
}
