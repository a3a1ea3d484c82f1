//! Unknowns: making them for type parameters, and choosing their types in the end.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::subtyping::Unknown;
use super::{Solver, Type, TypeVariable};

pub type Unknowns = IndexSet<usize, FxBuildHasher>;

/// How much is known of an unknown, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Readiness {
    LowerBoundsKnown,
    SomeUpperBoundKnown,
    Unconstrained,
    WaitsForOthers,
}

impl Solver {
    /// An unknown for each parameter, as yet without bounds.
    pub fn fresh(&mut self, params: &[TypeVariable]) -> Vec<Type> {
        let first = self.unknowns.len();
        self.unknowns.extend(params.iter().map(|param| Unknown {
            param: param.clone(),
            solution: None,
            lower: Vec::new(),
            upper: Vec::new(),
            is_thrown: false,
        }));
        (first..self.unknowns.len()).map(Type::Unknown).collect()
    }

    pub fn mark_thrown(&mut self, ty: &Type) {
        if let Type::Unknown(index) = ty {
            self.unknowns[*index].is_thrown = true;
        }
    }

    /// The unsolved unknowns in the types.
    pub fn unknowns_in(&self, types: &[Type]) -> Unknowns {
        let mut found = Unknowns::default();
        types.iter().for_each(|ty| self.collect_unknowns(ty, &mut found));
        found
    }

    fn collect_unknowns(&self, ty: &Type, found: &mut Unknowns) {
        self.known(ty).mentions(&mut |part| {
            if let Type::Unknown(index) = part {
                found.insert(*index);
            }
            false
        });
    }

    /// The unsolved unknowns in the types, and all that their bounds lead to.
    pub fn dependencies(&self, types: &[Type]) -> Unknowns {
        let mut found = self.unknowns_in(types);
        let mut next = 0;
        while let Some(&index) = found.get_index(next) {
            let unknown = &self.unknowns[index];
            for bound in unknown.lower.iter().chain(&unknown.upper) {
                self.collect_unknowns(bound, &mut found);
            }
            next += 1;
        }
        found
    }

    /// The bounds of an unsolved unknown that hold no unknowns: lower ones, then upper ones.
    pub fn proper_bounds(&self, index: usize) -> [Vec<Type>; 2] {
        let unknown = &self.unknowns[index];
        [&unknown.lower, &unknown.upper].map(|bounds| {
            bounds.iter().map(|bound| self.known(bound)).filter(|it| !it.has_unknowns()).collect()
        })
    }

    pub fn first_upper_bound(&self, index: usize) -> Option<Type> {
        self.unknowns[index].upper.first().cloned()
    }

    /// Solves the unknowns in the types. If one has no solution it gets a guess, and this is false.
    pub fn solve(&mut self, types: &[Type]) -> bool {
        let mut all_fit = true;
        loop {
            let group = self.dependencies(types);
            let Some(best) = group.iter().map(|&index| self.readiness(index)).min() else {
                return all_fit;
            };
            for index in group {
                if self.unknowns[index].solution.is_none() && self.readiness(index) == best {
                    all_fit &= self.choose(index);
                    if best != Readiness::LowerBoundsKnown {
                        break;
                    }
                }
            }
        }
    }

    /// The type with its unknowns solved.
    pub fn solved(&mut self, ty: &Type) -> Type {
        if ty.has_unknowns() {
            self.solve(std::slice::from_ref(ty));
        }
        self.known(ty)
    }

    /// The type with each unsolved unknown shown as the parameter that it stands for.
    pub fn for_message(&self, ty: &Type) -> Type {
        self.known(ty).map(&mut |part| match part {
            Type::Unknown(index) => Some(Type::Variable(self.unknowns[*index].param.clone())),
            _ => None,
        })
    }

    fn readiness(&self, index: usize) -> Readiness {
        let mut lower = self.unknowns[index].lower.iter().map(|bound| self.known(bound));
        if lower.any(|bound| bound.has_unknowns() && !matches!(bound, Type::Unknown(_))) {
            return Readiness::WaitsForOthers;
        }
        match self.proper_bounds(index) {
            [lower, _] if !lower.is_empty() => Readiness::LowerBoundsKnown,
            [_, upper] if !upper.is_empty() => Readiness::SomeUpperBoundKnown,
            _ => Readiness::Unconstrained,
        }
    }

    fn choose(&mut self, index: usize) -> bool {
        let [lower, upper] = self.proper_bounds(index);
        if self.unknowns[index].is_thrown && lower.is_empty() {
            let unchecked = self.world.core("java/lang/RuntimeException");
            if self.attempt(|solver| solver.bind(index, &unchecked)) {
                return true;
            }
        }
        let from_above = self.world.greatest_lower_bound(&upper);
        let guess =
            if lower.is_empty() { from_above.clone() } else { self.least_upper_bound(&lower) };
        if [&guess, &from_above].iter().any(|it| self.attempt(|solver| solver.bind(index, it))) {
            return true;
        }
        let solution = if lower.is_empty() { self.self_bounded(index) } else { guess };
        self.force(index, solution);
        lower.is_empty()
    }

    /// A new variable for an unknown whose bounds mention itself, such as `T extends Enum<T>`.
    fn self_bounded(&mut self, index: usize) -> Type {
        let unknown = &self.unknowns[index];
        let variable = self.world.variable(unknown.param.name().clone(), None);
        let itself = Type::Variable(variable.clone());
        let bounds = unknown.upper.iter().map(|bound| {
            self.known(bound).map(&mut |ty| (*ty == Type::Unknown(index)).then(|| itself.clone()))
        });
        let bounds: Vec<_> = bounds.filter(|it| !it.has_unknowns() && *it != itself).collect();
        self.world.set_bound(&variable, self.world.greatest_lower_bound(&bounds));
        itself
    }
}
