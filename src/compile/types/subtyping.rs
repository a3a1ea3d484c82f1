//! Subtyping. Where a type holds unknowns, asking a question records what makes its answer yes.

use std::rc::Rc;

use super::{Type, TypeVariable, Wildcard};
use crate::compile::declare::World;
use crate::syntax::limits::HAS_SMALL_STACK;

/// Subtyping is undecidable, so a question that takes more than this is answered with no.
const MOST_STEPS: u32 = 100_000;
const MOST_DEPTH: u32 = if HAS_SMALL_STACK { 300 } else { 1_000 };
/// Below this depth, the types at hand are no larger than those that were asked about.
const SUSPICIOUS_DEPTH: u32 = 8;

/// Answers questions about types, and keeps the bounds of the unknowns in them.
pub struct Solver {
    pub(super) world: Rc<World>,
    pub(super) unknowns: Vec<Unknown>,
    trail: Vec<(usize, Change)>,
    depth: u32,
    steps: u32,
}

pub(super) struct Unknown {
    pub param: TypeVariable,
    /// May itself hold unknowns.
    pub solution: Option<Type>,
    pub lower: Vec<Type>,
    pub upper: Vec<Type>,
    /// Stands in a `throws` clause, and so prefers to be unchecked.
    pub is_thrown: bool,
}

enum Change {
    Solved,
    Lower,
    Upper,
}

/// A state that the solver can go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    unknowns: usize,
    trail: usize,
}

impl Solver {
    pub fn new(world: Rc<World>) -> Solver {
        Solver { world, unknowns: Vec::new(), trail: Vec::new(), depth: 0, steps: 0 }
    }

    pub fn mark(&self) -> Mark {
        Mark { unknowns: self.unknowns.len(), trail: self.trail.len() }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        for (index, change) in self.trail.drain(mark.trail..).rev() {
            let unknown = &mut self.unknowns[index];
            match change {
                Change::Solved => unknown.solution.take(),
                Change::Lower => unknown.lower.pop(),
                Change::Upper => unknown.upper.pop(),
            };
        }
        self.unknowns.truncate(mark.unknowns);
    }

    /// Keeps what `question` records only if its answer is yes.
    pub fn attempt(&mut self, question: impl FnOnce(&mut Solver) -> bool) -> bool {
        let mark = self.mark();
        let holds = question(self);
        if !holds {
            self.roll_back(mark);
        }
        holds
    }

    /// The type itself, or for an unknown what it is known to equal.
    pub fn shallow(&self, ty: &Type) -> Type {
        let mut ty = ty;
        while let Type::Unknown(index) = ty
            && let Some(solution) = &self.unknowns[*index].solution
        {
            ty = solution;
        }
        ty.clone()
    }

    /// The type with everything filled in that is known so far.
    pub fn known(&self, ty: &Type) -> Type {
        if !ty.has_unknowns() {
            return ty.clone();
        }
        let known = ty.map(&mut |part| match part {
            Type::Unknown(index) => Some(self.known(self.unknowns[*index].solution.as_ref()?)),
            _ => None,
        });
        if known.is_too_large() { known.erasure() } else { known }
    }

    pub fn is_subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        self.step(sub, sup, Solver::compare)
    }

    /// Like [`Self::is_subtype`], but a raw type also passes for any of its parameterizations.
    pub fn is_subtype_unchecked(&mut self, sub: &Type, sup: &Type) -> bool {
        self.needs_unchecked_conversion(sub, sup) || self.is_subtype(sub, sup)
    }

    pub fn needs_unchecked_conversion(&self, sub: &Type, sup: &Type) -> bool {
        match (&self.shallow(sub), &self.shallow(sup)) {
            (Type::Array(sub), Type::Array(sup)) => self.needs_unchecked_conversion(sub, sup),
            (sub, Type::Class(sup)) if !sup.args.iter().all(Type::is_unbounded_wildcard) => {
                sub.as_super(&sup.class).is_some_and(|found| found.args().is_empty())
            }
            _ => false,
        }
    }

    pub fn is_same(&mut self, left: &Type, right: &Type) -> bool {
        self.step(left, right, Solver::unify)
    }

    fn step(&mut self, a: &Type, b: &Type, rule: fn(&mut Solver, &Type, &Type) -> bool) -> bool {
        self.steps = if self.depth == 0 { 0 } else { self.steps + 1 };
        let (a, b) = (self.shallow(a), self.shallow(b));
        let runaway = self.depth > SUSPICIOUS_DEPTH && (a.is_too_large() || b.is_too_large());
        if runaway || self.steps > MOST_STEPS || self.depth > MOST_DEPTH {
            return false;
        }
        self.depth += 1;
        let holds = a == b || rule(self, &a, &b);
        self.depth -= 1;
        holds
    }

    fn compare(&mut self, sub: &Type, sup: &Type) -> bool {
        match (sub, sup) {
            // What a faulty value should have told is faulty too, or it would be taken for `Object`.
            (Type::Error, Type::Class(_)) => {
                let untold = self.unknowns_in(std::slice::from_ref(sup));
                untold.into_iter().for_each(|index| self.force(index, Type::Error));
                true
            }
            (Type::Error, _) | (_, Type::Error) => self.unify(sub, sup),
            (Type::Primitive(sub), Type::Primitive(sup)) => sub.widens_to(*sup),
            _ if !sub.is_reference() || !sup.is_reference() => false,
            (Type::Null, _) => true,
            _ if sup.is_object() => true,
            (Type::Wildcard(_), _) => self.is_subtype(&self.world.upper_bound(sub), sup),
            (_, Type::Wildcard(wildcard)) => {
                matches!(&**wildcard, Wildcard::Super(lower) if self.is_subtype(sub, lower))
            }
            (Type::Unknown(a), Type::Unknown(b)) => {
                self.add_upper(*a, sup) && self.add_lower(*b, sub)
            }
            (Type::Unknown(index), _) => self.add_upper(*index, sup),
            (_, Type::Unknown(index)) => self.add_lower(*index, sub),
            (_, Type::Intersection(parts)) => parts.iter().all(|part| self.is_subtype(sub, part)),
            (_, Type::Variable(variable))
                if variable.lower().is_some_and(|it| self.attempt(|s| s.is_subtype(sub, it))) =>
            {
                true
            }
            (Type::Variable(variable), _) => self.is_subtype(&variable.upper(), sup),
            (Type::Intersection(parts), _) => {
                parts.iter().any(|part| self.attempt(|solver| solver.is_subtype(part, sup)))
            }
            (Type::Array(sub), Type::Array(sup)) => sub.is_reference() && self.is_subtype(sub, sup),
            (Type::Class(sub), Type::Class(sup)) if sup.args.is_empty() => {
                sub.class.is_subclass_of(&sup.class)
            }
            (_, Type::Class(sup)) => sub.as_super(&sup.class).is_some_and(|found| {
                if found.args().is_empty() {
                    return sup.args.iter().all(Type::is_unbounded_wildcard);
                }
                let found = self.capture_known_wildcards(&found, &sup.args);
                found.args().iter().zip(&sup.args).all(|(arg, wanted)| self.contains(wanted, arg))
            }),
            _ => false,
        }
    }

    /// Captures where that can matter: a wildcard's declared bound, or an unknown to equal it.
    fn capture_known_wildcards(&self, ty: &Type, wanted: &[Type]) -> Type {
        let matters = ty.args().iter().zip(wanted).any(|(arg, wanted)| {
            matches!(arg, Type::Wildcard(_)) && arg != wanted && !wanted.is_unbounded_wildcard()
        });
        if matters { self.world.capture(&self.known(ty)) } else { ty.clone() }
    }

    fn contains(&mut self, wanted: &Type, arg: &Type) -> bool {
        let Type::Wildcard(wildcard) = wanted else {
            // A wildcard that is bounded by an unknown can't be captured, so its bound stands in.
            let is_open = matches!(arg, Type::Wildcard(_)) && arg.has_unknowns();
            let arg = if is_open { self.world.upper_bound(arg) } else { arg.clone() };
            return self.is_same(&arg, wanted);
        };
        match &**wildcard {
            Wildcard::Unbounded => true,
            Wildcard::Extends(upper) => self.is_subtype(arg, upper),
            Wildcard::Super(lower) => self.is_subtype(lower, arg),
        }
    }

    fn unify(&mut self, left: &Type, right: &Type) -> bool {
        match (left, right) {
            (Type::Unknown(index), other) | (other, Type::Unknown(index)) => {
                self.bind(*index, other)
            }
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Class(left), Type::Class(right)) => {
                left.class == right.class
                    && left.args.len() == right.args.len()
                    && left.args.iter().zip(&right.args).all(|(a, b)| self.is_same(a, b))
            }
            (Type::Array(left), Type::Array(right)) => self.is_same(left, right),
            (Type::Wildcard(a), Type::Wildcard(b)) => match (&**a, &**b) {
                (Wildcard::Super(a), Wildcard::Super(b)) => self.is_same(a, b),
                (Wildcard::Super(_), _) | (_, Wildcard::Super(_)) => false,
                _ => self.is_same(&self.world.upper_bound(left), &self.world.upper_bound(right)),
            },
            (Type::Intersection(_), Type::Intersection(_)) => {
                self.is_subtype(left, right) && self.is_subtype(right, left)
            }
            _ => false,
        }
    }

    /// Solves an unknown, if the solution is within its bounds.
    pub(super) fn bind(&mut self, index: usize, solution: &Type) -> bool {
        let is_circular = self.known(solution).mentions(&mut |ty| *ty == Type::Unknown(index));
        if is_circular || !solution.is_reference() || matches!(solution, Type::Wildcard(_)) {
            return false;
        }
        self.force(index, solution.clone());
        let Unknown { lower, upper, .. } = &self.unknowns[index];
        let (lower, upper) = (lower.clone(), upper.clone());
        lower.iter().all(|lower| self.is_subtype_unchecked(lower, solution))
            && upper.iter().all(|upper| self.is_subtype_unchecked(solution, upper))
    }

    pub(super) fn force(&mut self, index: usize, solution: Type) {
        self.unknowns[index].solution = Some(solution);
        self.trail.push((index, Change::Solved));
    }

    fn add_lower(&mut self, index: usize, lower: &Type) -> bool {
        let unknown = &mut self.unknowns[index];
        if unknown.solution.is_some() {
            return self.is_subtype(lower, &Type::Unknown(index));
        }
        if unknown.lower.contains(lower) {
            return true;
        }
        unknown.lower.push(lower.clone());
        let uppers = unknown.upper.clone();
        self.trail.push((index, Change::Lower));
        uppers.iter().all(|upper| self.bounds_agree(lower, upper))
    }

    fn add_upper(&mut self, index: usize, upper: &Type) -> bool {
        if let Type::Intersection(parts) = upper {
            return parts.iter().all(|part| self.is_subtype(&Type::Unknown(index), part));
        }
        let unknown = &mut self.unknowns[index];
        if unknown.upper.contains(upper) {
            return true;
        }
        let (lowers, others) = (unknown.lower.clone(), unknown.upper.clone());
        unknown.upper.push(upper.clone());
        self.trail.push((index, Change::Upper));
        lowers.iter().all(|lower| self.bounds_agree(lower, upper))
            && others.iter().all(|other| self.arguments_agree(upper, other))
    }

    /// Bounds travel along chains of unknowns, so the chains themselves need no closure.
    fn bounds_agree(&mut self, lower: &Type, upper: &Type) -> bool {
        matches!((self.shallow(lower), self.shallow(upper)), (Type::Unknown(_), Type::Unknown(_)))
            || self.is_subtype_unchecked(lower, upper)
    }

    /// No type has two parameterizations of one class among its supertypes.
    fn arguments_agree(&mut self, first: &Type, second: &Type) -> bool {
        let seen_as = |sub: &Type, sup: &Type| {
            let class = sup.class().filter(|_| !sup.args().is_empty())?;
            Some((sub.as_super(class)?, sup.clone()))
        };
        let Some((first, second)) = seen_as(first, second).or_else(|| seen_as(second, first))
        else {
            return true;
        };
        first.args().iter().zip(second.args()).all(|pair| {
            matches!(pair, (Type::Wildcard(_), _) | (_, Type::Wildcard(_)))
                || self.is_same(pair.0, pair.1)
        })
    }

    /// Whether a value converts as an argument does: `loosely` allows boxing and unboxing.
    pub fn converts(&mut self, from: &Type, to: &Type, loosely: bool) -> bool {
        let to = self.shallow(to);
        match (from, &to) {
            (Type::Void, _) | (_, Type::Void) => from.is_error() || to.is_error(),
            (Type::Error, _) | (_, Type::Error) | (Type::Primitive(_), Type::Primitive(_)) => {
                self.is_subtype(from, &to) || to.is_error()
            }
            (Type::Primitive(_), _) => loosely && self.is_subtype(&self.world.boxed(from), &to),
            (_, Type::Primitive(to)) => {
                loosely && from.unboxed().is_some_and(|it| it.widens_to(*to))
            }
            _ => self.is_subtype_unchecked(from, &to),
        }
    }
}

impl Type {
    pub fn is_unbounded_wildcard(&self) -> bool {
        matches!(self, Type::Wildcard(wildcard) if **wildcard == Wildcard::Unbounded)
    }
}
