//! Which casts could succeed, and which can be checked at run time.

use rustc_hash::FxHashMap;

use super::{Solver, Type, Wildcard};
use crate::compile::symbols::{Class, ClassKind, Flags};

impl Solver {
    pub fn is_castable(&mut self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Primitive(from), Type::Primitive(to)) => from.is_numeric() == to.is_numeric(),
            (Type::Primitive(_), _) => self.converts(from, to, true),
            (Type::Null, _) => to.is_reference(),
            (_, Type::Primitive(_)) if from.unboxed().is_some() => self.converts(from, to, true),
            (_, Type::Primitive(_)) => from.may_overlap(&self.world.boxed(to)),
            _ => from.may_overlap(to),
        }
    }
}

impl Type {
    /// Whether some object could have both of these reference types.
    pub fn may_overlap(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Variable(variable), ty) | (ty, Type::Variable(variable)) => {
                variable.upper().may_overlap(ty)
            }
            (Type::Intersection(parts), ty) | (ty, Type::Intersection(parts)) => {
                parts.iter().all(|part| part.may_overlap(ty))
            }
            (Type::Array(a), Type::Array(b)) if a.is_reference() && b.is_reference() => {
                a.may_overlap(b)
            }
            (Type::Array(a), Type::Array(b)) => a == b,
            (array @ Type::Array(_), Type::Class(ty))
            | (Type::Class(ty), array @ Type::Array(_)) => array.as_super(&ty.class).is_some(),
            (Type::Class(a), Type::Class(b)) => {
                match (self.as_super(&b.class), other.as_super(&a.class)) {
                    (Some(view), _) => !have_distinct_arguments(&view, other),
                    (_, Some(view)) => !have_distinct_arguments(&view, self),
                    _ => !are_disjoint(&a.class, &b.class, &mut FxHashMap::default()),
                }
            }
            _ => true,
        }
    }

    /// Whether all of the type survives erasure.
    pub fn is_reifiable(&self) -> bool {
        match self {
            Type::Array(element) => element.is_reifiable(),
            Type::Variable(_) | Type::Intersection(_) => false,
            _ => self.args().iter().all(Type::is_unbounded_wildcard),
        }
    }
}

fn have_distinct_arguments(a: &Type, b: &Type) -> bool {
    let is_vague = |ty: &Type| ty.mentions(&mut |it| matches!(it, Type::Variable(_) | Type::Error));
    let outline = |ty: &Type| match ty {
        Type::Wildcard(wildcard) => match &**wildcard {
            Wildcard::Extends(bound) => Some(bound.erasure()),
            _ => None,
        },
        _ => Some(ty.erasure()),
    };
    a.args().iter().zip(b.args()).any(|(a, b)| {
        let is_exact = |ty: &Type| matches!(ty, Type::Class(_) | Type::Array(_));
        match (outline(a), outline(b)) {
            (Some(x), Some(y)) if is_exact(a) && is_exact(b) && x.class().is_some() => {
                x != y || (!is_vague(a) && !is_vague(b) && !a.has_wildcard_args() && a != b)
            }
            (Some(x), Some(y)) => !x.may_overlap(&y),
            _ => false,
        }
    })
}

/// `known` keeps the answers so far, since sealed hierarchies can branch and join again.
#[expect(clippy::mutable_key_type, reason = "a class hashes by its identity")]
fn are_disjoint(a: &Class, b: &Class, known: &mut FxHashMap<[Class; 2], bool>) -> bool {
    let pair = [a.clone(), b.clone()];
    if let Some(&answer) = known.get(&pair) {
        return answer;
    }
    known.insert(pair.clone(), false);
    let is_closed =
        |class: &Class| class.flags.contains(Flags::FINAL) || class.kind == ClassKind::Enum;
    let mut excludes = |sealed: &Class, other: &Class| {
        sealed.flags.contains(Flags::SEALED)
            && sealed.permitted().iter().all(|it| are_disjoint(it, other, known))
    };
    let are_classes = !a.is_interface() && !b.is_interface();
    let answer = !(a.is_subclass_of(b) || b.is_subclass_of(a))
        && (are_classes || is_closed(a) || is_closed(b) || excludes(a, b) || excludes(b, a));
    known.insert(pair, answer);
    answer
}
