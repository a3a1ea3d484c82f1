//! Lambdas, and what they have in common with method references: a functional interface.

use std::rc::Rc;

use super::inapplicable::counted;
use super::jumps::{fill_results, hole};
use super::method_refs::Reference;
use super::open::{Open, Waiting, find_waiting};
use super::overloads::Callee;
use super::{Body, Checker, Returns, completion, shape};
use crate::compile::declare::Scope;
use crate::compile::symbols::{Local, LocalKind, Method};
use crate::compile::typed::{Block, Expr, ExprKind, Functional, Lambda, Stmt, StmtKind};
use crate::compile::types::{Primitive, Type, Wildcard};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, LambdaBody, TypeKind};

pub struct Function<'t> {
    pub syntax: &'t tree::Expr,
    pub scope: Scope,
    pub form: Form<'t>,
    pub checked: Option<Checked<'t>>,
}

pub enum Form<'t> {
    /// With the types of its parameters, if none needs to be inferred.
    Lambda(&'t tree::Lambda, Option<Vec<Type>>),
    Reference(Reference),
}

/// A function whose body is checked, except for the conversion of the values that it returns.
pub struct Checked<'t> {
    pub ty: Type,
    pub functional: Functional,
    pub params: Vec<Local>,
    pub body: Block,
    pub results: Vec<Open<'t>>,
}

impl Function<'_> {
    pub fn noun(&self) -> &'static str {
        match self.form {
            Form::Lambda(..) => "a lambda",
            Form::Reference(_) => "a method reference",
        }
    }

    pub fn is_explicit_lambda(&self) -> bool {
        self.declared_params().is_some()
    }

    fn declared_params(&self) -> Option<&[Type]> {
        match &self.form {
            Form::Lambda(_, declared) => declared.as_deref(),
            Form::Reference(_) => None,
        }
    }
}

impl<'t> Checker<'t> {
    pub(super) fn lambda(&mut self, syntax: &'t tree::Expr, lambda: &'t tree::Lambda) -> Open<'t> {
        let is_explicit =
            !lambda.parameters.iter().any(|it| matches!(it.ty.kind, TypeKind::Inferred));
        let declared = is_explicit
            .then(|| lambda.parameters.iter().map(|it| self.scope.resolve(&it.ty)).collect());
        self.function(syntax, Form::Lambda(lambda, declared))
    }

    pub(super) fn function(&self, syntax: &'t tree::Expr, form: Form<'t>) -> Open<'t> {
        Open::Function(Box::new(Function {
            syntax,
            scope: self.scope.clone(),
            form,
            checked: None,
        }))
    }

    /// The type without wildcards that a function has for this target, and what it implements.
    fn functional(
        &mut self,
        target: &Type,
        declared: Option<&[Type]>,
    ) -> Option<(Type, Functional)> {
        let target = self.solver.known(target);
        let mut parts = target.parts().iter().filter(|part| !part.is_object());
        let (main, method) =
            parts.find_map(|it| Some((it, self.world.functional_method(it.class()?)?)))?;
        let ty = self.ground(main, &method, declared);
        let signature =
            self.signature(&method, &Callee::new(Vec::new(), ty.clone(), method.span))?;
        let markers = target.parts().iter().filter(|it| *it != main && !it.is_object());
        let (params, result, thrown) = (signature.params, signature.result, signature.thrown);
        let (interface, markers) =
            (ty.class()?.clone(), markers.filter_map(Type::class).cloned().collect());
        let ty = if target.parts().len() > 1 { target } else { ty };
        Some((ty, Functional { interface, markers, method, params, result, thrown }))
    }

    fn ground(&mut self, target: &Type, method: &Method, declared: Option<&[Type]>) -> Type {
        let Some(class) = target.class().filter(|_| target.has_wildcard_args()) else {
            return target.clone();
        };
        let own_params = declared.map(|_| method.params_in(&class.this_type())).unwrap_or_default();
        let type_params = class.type_params();
        let args = target.args().iter().zip(type_params.iter()).map(|(arg, param)| {
            let Type::Wildcard(wildcard) = arg else { return arg.clone() };
            let mut written = own_params.iter().zip(declared.unwrap_or_default());
            let written = written.find(|(own, _)| **own == Type::Variable(param.clone()));
            match (written, &**wildcard) {
                (Some((_, ty)), _) if ty.is_reference() => ty.clone(),
                (_, Wildcard::Unbounded) => param.upper().erasure(),
                (_, Wildcard::Extends(bound) | Wildcard::Super(bound)) => bound.clone(),
            }
        });
        Type::parameterized(class.clone(), args.collect())
    }

    /// Whether the function can have the target type, as far as that shows without its body.
    pub(super) fn constrain_function(&mut self, function: &Function<'t>, target: &Type) -> bool {
        if matches!(self.solver.shallow(target), Type::Unknown(_) | Type::Error) {
            return true;
        }
        let Some((ty, functional)) = self.functional(target, function.declared_params()) else {
            return false;
        };
        match &function.form {
            Form::Lambda(lambda, _) => {
                self.lambda_fault(function, lambda, &ty, &functional, target).is_none()
            }
            Form::Reference(reference) => self.constrain_reference(reference, &functional),
        }
    }

    fn lambda_fault(
        &mut self,
        function: &Function<'t>,
        lambda: &'t tree::Lambda,
        ty: &Type,
        functional: &Functional,
        target: &Type,
    ) -> Option<Fault> {
        if !functional.method.type_params.is_empty() {
            return Some(Fault::GenericMethod);
        }
        if lambda.parameters.len() != functional.params.len() {
            return Some(Fault::Arity(lambda.parameters.len()));
        }
        if let Some(declared) = function.declared_params() {
            let mut pairs = declared.iter().zip(&functional.params);
            if !(pairs.all(|(a, b)| self.solver.is_same(a, b))
                && self.solver.is_subtype(ty, target))
            {
                return Some(Fault::Parameters);
            }
        }
        let suits = match (&lambda.body, functional.result.is_void()) {
            (LambdaBody::Expr(value), is_void) => !is_void || shape::has_effect(value),
            (LambdaBody::Block(block), true) => !shape::returns(block, true),
            (LambdaBody::Block(block), false) if shape::returns(block, true) => true,
            (LambdaBody::Block(block), false) if shape::returns(block, false) => false,
            (LambdaBody::Block(block), false) => !shape::plainly_completes(block)
                .unwrap_or_else(|| self.tried_completes(function, lambda)),
        };
        (!suits).then_some(Fault::Result)
    }

    /// Whether a lambda's body can run to its end. That depends on which conditions are constant,
    /// but not on the parameters, which may be unknown as yet.
    fn tried_completes(&mut self, function: &Function<'t>, lambda: &'t tree::Lambda) -> bool {
        let (file, span) = (self.scope.file().clone(), function.syntax.span);
        if let Some(&known) = file.lambda_completes.borrow().get(&span) {
            return known;
        }
        // What the lambdas inside it return may depend on its parameters, so must not be kept.
        let tried = file.tried_lambdas.take();
        let params = vec![Type::Error; lambda.parameters.len()];
        let completes = self
            .try_lambda(function, lambda, &params, |body, _| completion::runs_through(&body.stmts));
        file.tried_lambdas.replace(tried);
        file.lambda_completes.borrow_mut().insert(span, completes);
        completes
    }

    /// Checks a lambda's body without leaving a trace, to ask about it and the values it returns.
    fn try_lambda<T>(
        &mut self,
        function: &Function<'t>,
        lambda: &'t tree::Lambda,
        params: &[Type],
        question: impl FnOnce(&Block, &[Open<'t>]) -> T,
    ) -> T {
        let inside = Body { returns: Returns::Inferred, ..Body::default() };
        let outside = std::mem::replace(&mut self.body, inside);
        let answer = self.speculate(|checker| {
            let scope = function.scope.clone();
            let (_, body) = checker.in_scope(scope, |checker| checker.lambda_code(lambda, params));
            question(&body, &checker.body.returned)
        });
        self.body = outside;
        answer
    }

    /// Checks the bodies of those waiting functions that should come next. False if there are none.
    pub(super) fn complete_some(&mut self, mut waiting: Vec<Waiting<'_, 't>>) -> bool {
        if waiting.len() > 1 {
            let needs: Vec<_> = waiting
                .iter()
                .map(|(open, target)| self.inputs_and_outputs(open, target))
                .collect();
            let is_free = |index: usize| self.solver.unknowns_in(&needs[index].0).is_empty();
            let is_independent = |index: &usize| {
                let inputs = self.solver.dependencies(&needs[*index].0);
                let mut others = needs.iter().enumerate().filter(|(other, _)| other != index);
                others
                    .all(|(_, (_, outputs))| self.solver.unknowns_in(outputs).is_disjoint(&inputs))
            };
            let mut next: Vec<_> = (0..needs.len()).filter(|&index| is_free(index)).collect();
            if next.is_empty() {
                next.push((0..needs.len()).find(is_independent).unwrap_or(0));
            }
            let mut indices = 0..;
            waiting
                .retain(|_| indices.next().is_some_and(|index| next.binary_search(&index).is_ok()));
        }
        let has_work = !waiting.is_empty();
        waiting.into_iter().for_each(|(open, target)| self.check_function(open, &target));
        has_work
    }

    /// A primitive target widens a call's result or boxes it, by what its functions return. So
    /// those whose parameters need no inferring are checked first, as javac does.
    pub(super) fn check_ready_functions(&mut self, open: &mut Open<'t>, target: &Type) {
        let mut waiting = Vec::new();
        if target.primitive().is_some() && !open.has_function() {
            find_waiting(open, target, &mut waiting);
        }
        for (function, target) in waiting {
            let (inputs, _) = self.inputs_and_outputs(function, &target);
            if !inputs.iter().any(Type::has_unknowns) {
                self.check_function(function, &target);
            }
        }
    }

    /// The types that must be known to check a function's body, and those that its body tells of.
    fn inputs_and_outputs(&mut self, open: &Open<'t>, target: &Type) -> (Vec<Type>, Vec<Type>) {
        let Open::Function(function) = open else { return Default::default() };
        match self.functional(target, function.declared_params()) {
            Some((_, functional)) if function.is_explicit_lambda() => {
                (Vec::new(), vec![functional.result])
            }
            Some((_, functional)) => (functional.params, vec![functional.result]),
            None => (vec![target.clone()], Vec::new()),
        }
    }

    pub(super) fn check_function(&mut self, open: &mut Open<'t>, target: &Type) {
        let Open::Function(function) = open else { return };
        let target = match self.solver.shallow(target) {
            Type::Unknown(_) => self.solver.solved(target),
            target => target,
        };
        function.checked = self
            .in_scope(function.scope.clone(), |checker| checker.function_body(function, &target));
        if function.checked.is_none() {
            *open = Open::Closed(self.wrong(function.syntax.span));
        }
    }

    fn function_body(&mut self, function: &Function<'t>, target: &Type) -> Option<Checked<'t>> {
        let Some((ty, mut functional)) = self.functional(target, function.declared_params()) else {
            self.report_target(function, target);
            return None;
        };
        if let Form::Lambda(lambda, _) = &function.form
            && let Some(fault) = self.lambda_fault(function, lambda, &ty, &functional, target)
            && let Some(diagnostic) = self.describe(fault, function, lambda, &functional)
        {
            self.report(diagnostic);
            return None;
        }
        if let Form::Reference(reference) = &function.form {
            self.attempt(|checker| checker.constrain_reference(reference, &functional));
        }
        self.solver.solve(&functional.params);
        functional.params.iter_mut().for_each(|param| *param = self.solver.known(param));
        let returns =
            if functional.result.is_void() { Returns::Type(Type::Void) } else { Returns::Inferred };
        let outside = std::mem::replace(&mut self.body, Body { returns, ..Body::default() });
        let code = match &function.form {
            Form::Lambda(lambda, _) => Some(self.lambda_code(lambda, &functional.params)),
            Form::Reference(reference) => {
                self.reference_code(function.syntax, reference, &functional.params)
            }
        };
        let mut results = std::mem::take(&mut self.body.returned);
        results.iter_mut().for_each(|result| self.require(result, &functional.result));
        let inside = std::mem::replace(&mut self.body, outside);
        self.infer_exceptions(&inside.thrown, &functional.thrown);
        code.map(|(params, body)| Checked { ty, functional, params, body, results })
    }

    fn lambda_code(&mut self, lambda: &'t tree::Lambda, types: &[Type]) -> (Vec<Local>, Block) {
        let written = lambda.parameters.iter().zip(types);
        let params = written
            .map(|(it, ty)| self.declare_parameter(it, ty.clone(), LocalKind::Parameter))
            .collect();
        let body = match &lambda.body {
            LambdaBody::Block(block) => self.block(block),
            LambdaBody::Expr(value) => {
                let value = self.open(value);
                self.expression_body(value)
            }
        };
        (params, body)
    }

    pub(super) fn expression_body(&mut self, value: Open<'t>) -> Block {
        let span = value.place().0;
        let kind = match self.body.returns {
            Returns::Inferred => {
                self.body.returned.push(value);
                StmtKind::Return(Some(hole(span)))
            }
            _ => StmtKind::Expr(self.close(value)),
        };
        Block { stmts: vec![Stmt { kind, span }], span, end: span.last() }
    }

    fn infer_exceptions(&mut self, thrown: &[Type], allowed: &[Type]) {
        let Some(unknown) =
            allowed.iter().find(|it| matches!(self.solver.shallow(it), Type::Unknown(_)))
        else {
            return;
        };
        for exception in thrown.iter().filter(|it| it.is_checked_exception()) {
            let mut proper = allowed.iter().filter(|it| !it.has_unknowns());
            if !proper.any(|it| self.solver.is_subtype(exception, it)) {
                self.solver.attempt(|solver| solver.is_subtype(exception, unknown));
            }
        }
    }

    pub(super) fn finish_function(&mut self, function: Function<'t>) -> Expr {
        let Some(Checked { ty, mut functional, params, mut body, results }) = function.checked
        else {
            return self.wrong(function.syntax.span);
        };
        let ty = self.solver.solved(&ty);
        let Functional { result, thrown, .. } = &mut functional;
        thrown.iter_mut().chain([result]).for_each(|it| *it = self.solver.solved(it));
        let thrown = self.body.thrown.len();
        let values: Vec<_> =
            results.into_iter().map(|it| self.finish(it, &functional.result)).collect();
        self.body.thrown.truncate(thrown);
        fill_results(&mut body.stmts, &mut values.into_iter());
        let lambda = Lambda { functional, receiver: None, params, body };
        let kind = match function.form {
            Form::Lambda(..) => ExprKind::Lambda(Box::new(lambda)),
            Form::Reference(reference) => self.finish_reference(reference, lambda),
        };
        self.node_for(function.syntax, kind, ty)
    }

    /// Whether what an explicitly typed lambda returns suits the target. Only overloads that
    /// nothing else tells apart need this, since it costs a second check of the body.
    pub(super) fn results_fit(&mut self, arg: &Open<'t>, target: &Type) -> bool {
        let Open::Function(function) = arg else { return true };
        let Some((_, functional)) = self.functional(target, function.declared_params()) else {
            return true;
        };
        functional.result.is_void()
            || self.tried_results(function).iter().all(|it| {
                self.solver.converts(it, &functional.result, true)
                    || (*it == Type::INT
                        && functional
                            .result
                            .unboxed()
                            .is_some_and(|it| it.widens_to(Primitive::Int)))
            })
    }

    /// The types of what a lambda with declared parameters, or an exact reference, gives. A value
    /// whose type depends on its target counts as `null`.
    fn tried_results(&mut self, function: &Function<'t>) -> Rc<[Type]> {
        let (lambda, declared) = match &function.form {
            Form::Lambda(lambda, Some(declared)) => (*lambda, declared),
            Form::Lambda(..) => return Rc::default(),
            Form::Reference(reference) => return reference.exact_result().into_iter().collect(),
        };
        if let Some(known) = self.scope.file().tried_lambdas.borrow().get(&function.syntax.span) {
            return known.clone();
        }
        let types: Rc<[Type]> = self.try_lambda(function, lambda, declared, |_, returned| {
            let mut types = Vec::new();
            returned.iter().for_each(|result| result_types(result, &mut types));
            types.into()
        });
        self.scope.file().tried_lambdas.borrow_mut().insert(function.syntax.span, types.clone());
        types
    }

    /// Whether one functional interface is a better target for the function than an unrelated one.
    pub(super) fn suits_better(
        &mut self,
        function: &Function<'t>,
        better: &Type,
        worse: &Type,
    ) -> bool {
        let is_typed = function.is_explicit_lambda()
            || matches!(&function.form, Form::Reference(it) if it.exact_result().is_some());
        let declared = function.declared_params();
        let (Some((_, a)), Some((_, b))) =
            (self.functional(better, declared), self.functional(worse, declared))
        else {
            return false;
        };
        if !is_typed
            || (a.interface != b.interface
                && (a.interface.is_subclass_of(&b.interface)
                    || b.interface.is_subclass_of(&a.interface)))
        {
            return false;
        }
        let wants_primitive = a.result.primitive().is_some();
        if b.result.is_void()
            || a.result.is_void()
            || wants_primitive == b.result.primitive().is_some()
        {
            return b.result.is_void() || self.solver.is_subtype(&a.result, &b.result);
        }
        self.tried_results(function).iter().all(|it| it.primitive().is_some() == wants_primitive)
    }

    fn report_target(&self, function: &Function<'t>, target: &Type) {
        if target.has_errors() {
            return;
        }
        let target = self.solver.for_message(target);
        let message = format!(
            "{} cannot have the type `{target}`, which is not a functional interface",
            function.noun()
        );
        let hint = match target.class().filter(|class| class.is_interface()) {
            Some(class) => format!(
                "`{class}` has {}, where exactly one is needed",
                counted(self.world.abstract_methods(class).len(), "abstract method")
            ),
            None => {
                "its type must be an interface with one abstract method, such as `Runnable`".into()
            }
        };
        self.report(Diagnostic::error(self.blame_syntax(function.syntax), message).hint(hint));
    }

    /// Nothing if checking the body will tell of the fault more exactly.
    fn describe(
        &self,
        fault: Fault,
        function: &Function<'t>,
        lambda: &tree::Lambda,
        functional: &Functional,
    ) -> Option<Diagnostic> {
        let method = format!("{}.{}", functional.interface, functional.method.name);
        let params: Vec<_> =
            functional.params.iter().map(|it| self.solver.for_message(it)).collect();
        let error =
            |message: String| Diagnostic::error(self.blame_syntax(function.syntax), message);
        Some(match (fault, &lambda.body) {
            (Fault::GenericMethod, _) => {
                error(format!("a lambda cannot implement the generic method `{method}`"))
                    .hint("use an anonymous class")
            }
            (Fault::Arity(count), _) => error(format!(
                "this lambda has {}, but `{method}` has {}",
                counted(count, "parameter"),
                params.len()
            ))
            .hint(format!("it is given `({})`", Type::join(&params, ", "))),
            (Fault::Parameters, _) => error(format!(
                "this lambda's parameters must be those of `{method}`: `({})`",
                Type::join(&params, ", ")
            ))
            .hint("leave out their types to have them inferred"),
            (Fault::Result, LambdaBody::Expr(value)) => Diagnostic::error(
                self.blame_syntax(value),
                format!("`{method}` is `void`, so this value would be lost"),
            )
            .hint("the body of such a lambda is a call, an assignment or a block"),
            (Fault::Result, LambdaBody::Block(_)) if functional.result.is_void() => return None,
            (Fault::Result, LambdaBody::Block(_)) => error(format!(
                "`{method}` returns `{}`, but this lambda can end without a value",
                self.solver.for_message(&functional.result)
            ))
            .hint("every way through its body must end with `return` and a value"),
        })
    }
}

/// Why a lambda can't implement a method.
enum Fault {
    GenericMethod,
    Arity(usize),
    Parameters,
    Result,
}

fn result_types(result: &Open, types: &mut Vec<Type>) {
    match result {
        Open::Closed(expr) => types.push(expr.ty.clone()),
        Open::Choice(choice) => choice.results.iter().for_each(|it| result_types(it, types)),
        Open::Call(call) if matches!(call.invocation.signature.result, Type::Unknown(_)) => {
            types.push(Type::Error)
        }
        Open::Call(_) | Open::Function(_) => types.push(Type::Null),
    }
}
