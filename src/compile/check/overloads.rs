//! Chooses among overloads, and infers the chosen one's type arguments.

use super::Checker;
use super::inapplicable::ambiguity;
use super::open::{Context, Open, Waiting, find_waiting};
use crate::compile::symbols::{CONSTRUCTOR, Flags, Method};
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::{Type, TypeVariable, Wildcard};
use crate::diagnostic::{Diagnostic, Span};

/// The methods or constructors that a call may mean, and what they are members of.
#[derive(Clone)]
pub struct Callee {
    pub candidates: Vec<Method>,
    pub site: Type,
    /// For a diamond: how many of the site's last type arguments are to be inferred.
    pub inferred: usize,
    pub type_args: Vec<Type>,
    pub through_super: bool,
    /// What names the method or the class.
    pub name: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Strict,
    Loose,
    VariableArity,
}

/// A method's types for one call. For a constructor, the result is the type that is created.
pub struct Signature {
    pub params: Vec<Type>,
    pub result: Type,
    pub thrown: Vec<Type>,
    pub unknowns: Vec<Type>,
}

/// A chosen method, with arguments that are constrained to its parameters.
pub struct Invocation<'t> {
    pub method: Method,
    pub signature: Signature,
    pub args: Vec<Open<'t>>,
    pub phase: Phase,
    pub name: Span,
}

/// An invocation whose unknowns are solved.
pub struct Applied {
    pub method: Method,
    pub signature: Signature,
    pub args: Vec<Expr>,
}

pub enum Failure {
    NoneApplies,
    Ambiguous([Method; 2]),
}

impl Callee {
    pub fn new(candidates: Vec<Method>, site: Type, name: Span) -> Callee {
        Callee { candidates, site, inferred: 0, type_args: Vec::new(), through_super: false, name }
    }
}

impl Signature {
    /// The type that the argument at this index must have.
    pub fn param(&self, index: usize, phase: Phase) -> &Type {
        match self.params.split_last() {
            Some((last, fixed)) if phase == Phase::VariableArity && index >= fixed.len() => {
                last.element().unwrap_or(last)
            }
            _ => &self.params[index],
        }
    }
}

impl<'t> Invocation<'t> {
    pub fn find_waiting<'o>(&'o mut self, found: &mut Vec<Waiting<'o, 't>>) {
        for (index, arg) in self.args.iter_mut().enumerate() {
            find_waiting(arg, self.signature.param(index, self.phase), found);
        }
    }
}

pub fn takes(method: &Method, count: usize) -> bool {
    count == method.params.len() || (method.is_varargs() && count + 1 >= method.params.len())
}

impl<'t> Checker<'t> {
    /// The methods or constructors of a type that a call with these arguments may mean.
    pub(super) fn candidates(&self, site: &Type, name: &str, args: &[Open<'t>]) -> Vec<Method> {
        if let Some(exact) = self.exact_match(site, name, args) {
            return vec![exact];
        }
        let Some(class) = site.class().filter(|_| name == CONSTRUCTOR) else {
            return self.world.methods_taking(site, name, args.len());
        };
        let constructors = class.definition().methods_taking(name, args.len());
        if constructors.is_empty() { class.methods_named(name).to_vec() } else { constructors }
    }

    /// A library method whose parameters have the very types of the arguments. No overload can be more
    /// specific, so the others need not be read.
    fn exact_match(&self, site: &Type, name: &str, args: &[Open<'t>]) -> Option<Method> {
        let class = site.class().filter(|class| class.is_library)?;
        let types = args.iter().map(|arg| match arg {
            Open::Closed(value) => Some(&value.ty),
            _ => None,
        });
        let types: Vec<_> = types.collect::<Option<_>>()?;
        let method = class.definition().method_spelled(name, &types)?;
        let is_visible = method.flags.contains(Flags::PUBLIC) || self.scope.class() == Some(class);
        (is_visible && method.type_params.is_empty() && method.params_in(site).iter().eq(types))
            .then_some(method)
    }

    /// Chooses the overload and constrains the arguments to it, or reports why there is none.
    pub(super) fn invoke(
        &mut self,
        callee: &Callee,
        args: Vec<Open<'t>>,
    ) -> Option<Invocation<'t>> {
        match self.select(callee, &args) {
            Ok((method, phase)) => self.bind_arguments(method, phase, callee, args),
            Err(_) if args.iter().any(Open::is_wrong) => None,
            Err(Failure::Ambiguous(rivals)) => {
                self.report(ambiguity(callee.name, &rivals));
                None
            }
            Err(Failure::NoneApplies) => {
                self.report_inapplicable(callee, args);
                None
            }
        }
    }

    fn bind_arguments(
        &mut self,
        method: Method,
        phase: Phase,
        callee: &Callee,
        mut args: Vec<Open<'t>>,
    ) -> Option<Invocation<'t>> {
        // A variable parameter counts as its array here, as it does for javac.
        for (arg, param) in args.iter_mut().zip(&method.params) {
            self.check_ready_functions(arg, param);
        }
        let Some(signature) = self.apply(&method, phase, callee, &args) else {
            self.report_inapplicable(callee, args);
            return None;
        };
        let mut invocation = Invocation { method, signature, args, phase, name: callee.name };
        self.check_type_arguments(&invocation.method, callee);
        // What a lambda with known parameters returns bears on the overloads of calls around this.
        let mut waiting = Vec::new();
        invocation.find_waiting(&mut waiting);
        for (open, target) in waiting {
            let is_ready = !matches!(self.solver.shallow(&target), Type::Unknown(_));
            if is_ready && matches!(open, Open::Function(function) if function.is_explicit_lambda())
            {
                self.check_function(open, &target);
            }
        }
        Some(invocation)
    }

    fn check_type_arguments(&self, method: &Method, callee: &Callee) {
        let (params, args) = (&method.type_params, &callee.type_args);
        for (param, arg) in params.iter().zip(args) {
            let owner = callee.site.as_super(&method.owner).filter(|_| !method.is_static());
            let bound = param.upper().substitute(params, args);
            self.scope.check_bound(
                arg,
                param,
                &owner.map_or(bound.clone(), |it| it.instantiate(&bound)),
                callee.name,
            );
        }
    }

    pub(super) fn is_callable(&self, method: &Method, callee: &Callee) -> bool {
        let is_foreign =
            method.owner.package != self.scope.file().package && !self.world.is_library();
        if method.is_constructor() && method.flags.contains(Flags::PROTECTED) {
            return callee.through_super || !is_foreign;
        }
        let site = if method.is_constructor() { &method.owner.raw_type() } else { &callee.site };
        self.is_accessible(&method.owner, method.flags, site, callee.through_super)
    }

    pub(super) fn select(
        &mut self,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> Result<(Method, Phase), Failure> {
        let fits = |method: &&Method| takes(method, args.len()) && self.is_callable(method, callee);
        let candidates: Vec<_> = callee.candidates.iter().filter(fits).collect();
        for phase in [Phase::Strict, Phase::Loose, Phase::VariableArity] {
            let mut applicable = candidates.clone();
            applicable.retain(|it| {
                self.probe(|checker| checker.apply(it, phase, callee, args).is_some())
            });
            if applicable.len() > 1 && args.iter().any(Open::has_function) {
                let mut suited = applicable.clone();
                suited.retain(|method| {
                    self.probe(|checker| checker.suits_lambdas(method, phase, callee, args))
                });
                applicable.truncate(1);
                applicable = if suited.is_empty() { applicable } else { suited };
            }
            if !applicable.is_empty() {
                return Ok((self.most_specific(&applicable, phase, callee, args)?, phase));
            }
        }
        Err(Failure::NoneApplies)
    }

    /// The signature, if the method applies to the arguments in this phase.
    pub(super) fn apply(
        &mut self,
        method: &Method,
        phase: Phase,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> Option<Signature> {
        let has_arity = match phase {
            Phase::VariableArity => method.is_varargs(),
            _ => method.params.len() == args.len(),
        };
        let mut signature = has_arity.then(|| self.signature(method, callee))??;
        let context = if phase == Phase::Strict { Context::Strict } else { Context::Loose };
        let mut is_unchecked = false;
        for (index, arg) in args.iter().enumerate() {
            let param = signature.param(index, phase);
            is_unchecked |= matches!(arg, Open::Closed(it) if self.solver.needs_unchecked_conversion(&it.ty, param));
            self.constrain(arg, param, context).then_some(())?;
        }
        if is_unchecked && !signature.unknowns.is_empty() {
            signature.result =
                if method.is_constructor() { &signature.result } else { &method.result }.erasure();
        }
        Some(signature)
    }

    fn suits_lambdas(
        &mut self,
        method: &Method,
        phase: Phase,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> bool {
        self.apply(method, phase, callee, args).is_some_and(|signature| {
            args.iter()
                .enumerate()
                .all(|(index, arg)| self.results_fit(arg, signature.param(index, phase)))
        })
    }

    /// The method's types as a member of the site, with unknowns for what is to be inferred.
    pub(super) fn signature(&mut self, method: &Method, callee: &Callee) -> Option<Signature> {
        let owner = match &callee.site {
            _ if method.is_static() => None,
            site if method.is_constructor() => Some(site.clone()),
            site => site.as_super(&method.owner),
        };
        let is_raw = owner.as_ref().is_some_and(Type::is_raw);
        let mut args = owner.as_ref().map(|it| it.args().to_vec()).unwrap_or_default();
        let class = owner.as_ref().and_then(Type::class).filter(|_| !args.is_empty());
        let mut params: Vec<TypeVariable> =
            class.map(|it| it.type_params().to_vec()).unwrap_or_default();
        args.truncate(args.len() - callee.inferred);
        if !is_raw {
            params.extend(method.type_params.iter().cloned());
        }
        if !is_raw && !method.type_params.is_empty() && !callee.type_args.is_empty() {
            args.extend(callee.type_args.iter().cloned());
            (args.len() == params.len()).then_some(())?;
        }
        let inferred = &params[args.len()..];
        let unknowns = self.solver.fresh(inferred);
        args.extend(unknowns.iter().cloned());
        let instantiate =
            |ty: &Type| if is_raw { ty.erasure() } else { ty.substitute(&params, &args) };
        for (unknown, param) in unknowns.iter().zip(inferred) {
            self.solver.is_subtype(unknown, &instantiate(&param.upper()));
        }
        let thrown: Vec<_> =
            self.world.thrown_by(method, &callee.site).iter().map(instantiate).collect();
        thrown.iter().for_each(|ty| self.solver.mark_thrown(ty));
        let result = match class {
            Some(class) if method.is_constructor() => instantiate(&class.this_type()),
            None if method.is_constructor() => callee.site.clone(),
            _ if &*method.name == "getClass" && method.owner.is("java/lang/Object") => {
                self.world.core_of("java/lang/Class", Wildcard::extending(callee.site.erasure()))
            }
            _ => instantiate(&method.result),
        };
        Some(Signature {
            params: method.params.iter().map(instantiate).collect(),
            result,
            thrown,
            unknowns,
        })
    }

    fn most_specific(
        &mut self,
        methods: &[&Method],
        phase: Phase,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> Result<Method, Failure> {
        let mut best = methods.to_vec();
        best.retain(|method| {
            let mut others = methods.iter().filter(|other| *other != method);
            others.all(|other| {
                self.probe(|checker| checker.is_as_specific(method, other, phase, callee, args))
            })
        });
        match best[..] {
            [only] => Ok(only.clone()),
            // A method that is declared twice has been reported.
            [first, second, ..]
                if first.owner == second.owner && first.descriptor() == second.descriptor() =>
            {
                Ok(first.clone())
            }
            [first, second, ..] => Err(Failure::Ambiguous([first.clone(), second.clone()])),
            [] => Err(Failure::Ambiguous([methods[0].clone(), methods[1].clone()])),
        }
    }

    fn is_as_specific(
        &mut self,
        method: &Method,
        other: &Method,
        phase: Phase,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> bool {
        let own_types = method.type_params.iter().cloned().map(Type::Variable).collect();
        let as_declared = Callee {
            inferred: 0,
            type_args: own_types,
            ..Callee::new(Vec::new(), callee.site.clone(), callee.name)
        };
        let (Some(mine), Some(theirs)) =
            (self.signature(method, &as_declared), self.signature(other, callee))
        else {
            return false;
        };
        let count = args.len().max(mine.params.len()).max(theirs.params.len());
        (0..count).all(|index| {
            let (mine, theirs) = (mine.param(index, phase), theirs.param(index, phase));
            self.solver.attempt(|solver| solver.is_subtype(mine, theirs))
                || matches!(args.get(index), Some(Open::Function(function)) if self.suits_better(function, mine, theirs))
        })
    }

    /// Completes an invocation that has no target type, and finishes it.
    pub(super) fn settle_invocation(&mut self, mut invocation: Invocation<'t>) -> Applied {
        loop {
            let mut waiting = Vec::new();
            invocation.find_waiting(&mut waiting);
            if !self.complete_some(waiting) {
                return self.finish_invocation(invocation);
            }
        }
    }

    pub(super) fn finish_invocation(&mut self, invocation: Invocation<'t>) -> Applied {
        let Invocation { method, mut signature, args, phase, name } = invocation;
        if !signature.unknowns.is_empty() {
            if args.iter().any(Open::is_wrong) {
                signature.result = Type::Error;
            } else if !self.solver.solve(&signature.unknowns) {
                let message =
                    format!("no type arguments for `{method}` satisfy all of its bounds here");
                self.report(
                    Diagnostic::error(name, message)
                        .hint("write the type arguments out to see which one fails"),
                );
            }
        }
        let Signature { params, result, thrown, .. } = &mut signature;
        params.iter_mut().chain(thrown).chain([result]).for_each(|ty| *ty = self.solver.solved(ty));
        self.body.thrown.extend(signature.thrown.iter().cloned());
        let args = args.into_iter().enumerate();
        let mut args: Vec<_> =
            args.map(|(index, arg)| self.finish(arg, signature.param(index, phase))).collect();
        if let Some((array, fixed)) =
            signature.params.split_last().filter(|_| phase == Phase::VariableArity)
        {
            let rest = ExprKind::ArrayLiteral(args.split_off(fixed.len()));
            args.push(self.node(rest, array.erasure(), name, name));
        }
        Applied { method, signature, args }
    }
}
