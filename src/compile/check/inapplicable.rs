//! Words for a call that no overload fits, or that several do.

use super::Checker;
use super::open::{Context, Open};
use super::overloads::{Callee, Phase, takes};
use crate::compile::declare::missing;
use crate::compile::symbols::Method;
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};

impl<'t> Checker<'t> {
    pub(super) fn hidden_method(&self, method: &Method, span: Span) -> Diagnostic {
        let noun = if method.is_constructor() { "constructor" } else { "method" };
        let message = format!(
            "the {noun} `{method}` is {}",
            missing::visibility(method.flags, &method.owner)
        );
        Diagnostic::error(span, message)
            .hint(format!("use one that `{}` offers to other classes", method.owner))
            .related(method.span, "declared here")
    }

    pub(super) fn report_inapplicable(&mut self, callee: &Callee, args: Vec<Open<'t>>) {
        if let Some(gap) = self.missing_overload(callee, &args) {
            return self.report(gap);
        }
        let (visible, hidden): (Vec<_>, Vec<_>) =
            callee.candidates.iter().partition(|it| self.is_callable(it, callee));
        let applies = |checker: &mut Self, method: &Method| {
            let mut phases = [Phase::Loose, Phase::VariableArity].into_iter();
            takes(method, args.len())
                && phases.any(|it| {
                    checker.probe(|checker| checker.apply(method, it, callee, &args).is_some())
                })
        };
        let meant = hidden
            .iter()
            .find(|it| (!it.owner.is_library || visible.is_empty()) && applies(self, it));
        if let Some(method) = meant.or(hidden.first().filter(|_| visible.is_empty())) {
            return self.report(self.hidden_method(method, callee.name));
        }
        let with_arity: Vec<_> =
            visible.iter().filter(|method| takes(method, args.len())).collect();
        match (&visible[..], &with_arity[..]) {
            (_, [only]) => self.report_argument(only, callee, args),
            ([only], _) => self.report(wrong_count(only, callee.name, args.len())),
            _ => {
                let diagnostic = self.no_overload(&visible, callee, args);
                self.report(diagnostic);
            }
        }
    }

    /// Reports the first argument that doesn't fit the only method that could be meant.
    fn report_argument(&mut self, method: &Method, callee: &Callee, args: Vec<Open<'t>>) {
        let Some(signature) = self.signature(method, callee) else {
            let (wanted, given) = (method.type_params.len(), callee.type_args.len());
            return self.error(
                callee.name,
                format!("`{method}` takes {}, not {given}", counted(wanted, "type argument")),
                "leave them out to have them inferred",
            );
        };
        let phase = if method.is_varargs() { Phase::VariableArity } else { Phase::Loose };
        for (index, mut arg) in args.into_iter().enumerate() {
            let param = signature.param(index, phase);
            if self.attempt(|checker| checker.constrain(&arg, param, Context::Loose)) {
                continue;
            }
            let reported = self.scope.file().reported();
            if arg.has_function() {
                self.require(&mut arg, param);
                self.complete(&mut arg, param);
            } else if let Some(fault) = self.unmet_bound(method, &arg, index, phase) {
                self.report(fault);
            } else {
                let param = self.bound_for_message(param);
                let mismatch = self.mismatch_of(arg, &param);
                self.report(
                    mismatch.related(method.span, format!("argument {} of `{method}`", index + 1)),
                );
            }
            if self.scope.file().reported() > reported {
                return;
            }
        }
        self.error(
            callee.name,
            format!("these arguments do not fit `{method}`"),
            "write out the types of the lambda's parameters to see which one fails",
        );
    }

    /// Explains an argument that has the right form, with a type argument outside its bound.
    fn unmet_bound(
        &mut self,
        method: &Method,
        arg: &Open<'t>,
        index: usize,
        phase: Phase,
    ) -> Option<Diagnostic> {
        let (Open::Closed(arg), Phase::Loose) = (arg, phase) else { return None };
        let (declared, unknowns) = (&method.params[index], self.solver.fresh(&method.type_params));
        self.solver
            .converts(&arg.ty, &declared.substitute(&method.type_params, &unknowns), true)
            .then_some(())?;
        let mut given = method
            .type_params
            .iter()
            .zip(&unknowns)
            .map(|(param, it)| (param, self.solver.solved(it)))
            .collect::<Vec<_>>()
            .into_iter();
        let (param, ty) = given.find(|(param, ty)| {
            !ty.is_object()
                && param.upper().erasure().class().is_some_and(|it| ty.as_super(it).is_none())
        })?;
        let message = format!(
            "`{method}` needs `{param} extends {}`, and `{ty}` does not qualify",
            param.upper()
        );
        let diagnostic = Diagnostic::error(self.blame_expr(arg), message)
            .label(format!("this makes `{param}` be `{ty}`"));
        Some(diagnostic.related(method.span, "declared here").hint(format!(
            "`{ty}` would have to extend or implement `{}`",
            param.upper().erasure()
        )))
    }

    /// For a bare type parameter, what its bound demands.
    fn bound_for_message(&self, param: &Type) -> Type {
        match self.solver.shallow(param) {
            Type::Unknown(index) => {
                self.solver.first_upper_bound(index).unwrap_or_else(|| param.clone())
            }
            _ => param.clone(),
        }
    }

    fn no_overload(
        &mut self,
        methods: &[&Method],
        callee: &Callee,
        args: Vec<Open<'t>>,
    ) -> Diagnostic {
        const MOST_LISTED: usize = 8;
        let describe = |arg: Open<'t>| match arg {
            _ if arg.has_function() => "a function".to_owned(),
            _ => self.speculate(|checker| checker.close(arg).ty.to_string()),
        };
        let given = args.into_iter().map(describe).collect::<Vec<_>>().join(", ");
        let first = methods[0];
        let what = if first.is_constructor() {
            format!("constructor of `{}`", first.owner)
        } else {
            format!("method `{}`", first.name)
        };
        let mut listed: Vec<_> =
            methods.iter().take(MOST_LISTED).map(|it| format!("`{it}`")).collect();
        listed.extend(
            (methods.len() > MOST_LISTED)
                .then(|| format!("and {} more", methods.len() - MOST_LISTED)),
        );
        let source = if first.owner.is_library { "jmem's library has" } else { "there are" };
        Diagnostic::error(callee.name, format!("no {what} takes `({given})`"))
            .hint(format!("{source} {}", listed.join(", ")))
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

fn wrong_count(method: &Method, span: Span, given: usize) -> Diagnostic {
    let least = if method.is_varargs() { "at least " } else { "" };
    let wanted = counted(method.params.len() - usize::from(method.is_varargs()), "argument");
    let diagnostic =
        Diagnostic::error(span, format!("`{method}` takes {least}{wanted}, not {given}"));
    match method.implicit {
        None if method.is_constructor() && given == 0 => diagnostic
            .related(method.span, "declared here")
            .hint("a class that declares a constructor gets no default one"),
        _ => diagnostic
            .related(method.span, "declared here")
            .hint("pass one argument for each parameter, in order"),
    }
}

pub fn ambiguity(span: Span, [first, second]: &[Method; 2]) -> Diagnostic {
    Diagnostic::error(span, format!("this could mean `{first}` or `{second}`"))
        .label("both fit, and neither fits better")
        .related(first.span, "one is declared here")
        .related(second.span, "the other is declared here")
        .hint("cast an argument to say which you mean")
}
