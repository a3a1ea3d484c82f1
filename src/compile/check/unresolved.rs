//! Words for a variable, field or method that wasn't found.

use super::{Checker, Returns};
use crate::compile::declare::SlotKind;
use crate::compile::declare::missing::{self, member_names, suggest};
use crate::compile::symbols::{Class, LocalKind, Name};
use crate::compile::typed::Expr;
use crate::compile::types::Type;
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::Ident;

const FIELDS: &[SlotKind] = &[SlotKind::Field, SlotKind::EnumConstant];
const METHODS: &[SlotKind] = &[SlotKind::Method];
const QUERY_HINT: &str =
    "queries and tracked names exist only in the expressions of `expect`, `track` and `ask`";

impl Checker<'_> {
    /// Reports names that mean nothing. If `is_qualifier`, the first could also have been a class.
    pub(super) fn unknown_name(&self, path: &[Ident], is_qualifier: bool) {
        let name = &path[0];
        let names_class = path.iter().position(|part| part.name.starts_with(char::is_uppercase));
        if let Some(last @ 2..) = names_class {
            return self.scope.report_missing(missing::class(&self.scope, &path[..=last]));
        }
        let may_be_class = is_qualifier && names_class == Some(0);
        let noun = if may_be_class { "a class or variable named" } else { "the variable" };
        let plain = Diagnostic::error(name.span, format!("cannot find {noun} `{}`", name.name));
        if !missing::is_worth_explaining(&self.scope) {
            return self.scope.report_missing(Some(plain));
        }
        let mut names = self.variable_names();
        if is_qualifier {
            names.extend(missing::visible_class_names(&self.scope));
        }
        let diagnostic = self.explain_variable(name, suggest(plain, &name.name, names));
        let in_jdk = missing::jdk_member(&self.classes_around(&name.name), name);
        self.scope.report_missing(
            in_jdk.or_else(|| missing::explain_class(&self.scope, name, diagnostic)),
        );
    }

    fn explain_variable(&self, name: &Ident, plain: Diagnostic) -> Diagnostic {
        let classes = self.classes_around(&name.name);
        if let Some(field) = classes.iter().find_map(|class| class.field(&name.name)) {
            let message = format!(
                "the field `{}` is {}",
                name.name,
                missing::visibility(field.flags, &field.owner)
            );
            return Diagnostic::error(name.span, message)
                .related(field.span, "declared here")
                .hint("a subclass inherits it only if it is `protected` or `public`");
        }
        if classes.iter().any(|class| !class.methods_named(&name.name).is_empty()) {
            return plain
                .hint(format!("there is a method of that name; call it with `{}()`", name.name));
        }
        if let Some(span) = self
            .world
            .classes()
            .iter()
            .find_map(|it| it.definition().script_variable(&name.name))
            .filter(|_| !self.is_in_script())
        {
            let hint = "a top-level variable is a local of `Main.main`; make it `static`, or pass it as an argument";
            return plain.related(span, "declared here").hint(hint);
        }
        if self.is_query(&name.name) {
            return plain.hint(if self.scope.is_in_probe() {
                "a name is visible only after its `track`"
            } else {
                QUERY_HINT
            });
        }
        let declares = |class: &Class| class.field(&name.name).is_some_and(|it| it.is_static());
        match self.world.classes().into_iter().find(|class| !class.is_library && declares(class)) {
            Some(class) => plain.hint(format!("did you mean `{class}.{}`?", name.name)),
            None if !missing::has_suggestion(&plain)
                && self.scope.file().has_had_variable(&name.name) =>
            {
                plain.hint(
                    "a local variable exists only from its declaration to the end of its block",
                )
            }
            None => plain,
        }
    }

    /// The classes whose members a simple name can mean.
    fn classes_around(&self, name: &str) -> Vec<Class> {
        let imported = self.scope.file().static_imports(name).into_iter().flatten();
        let around = self.scope.classes().map(|(class, _)| class.clone());
        around
            .chain(imported)
            .chain(self.query_class())
            .flat_map(|class| class.ancestors())
            .collect()
    }

    fn variable_names(&self) -> Vec<Name> {
        let locals = self.scope.levels().flat_map(|(locals, ..)| locals.latest_first());
        let locals = locals.map(|local| local.name.clone());
        let mut names: Vec<_> =
            locals.chain(member_names(&self.classes_around(""), FIELDS)).collect();
        names.extend(self.world.params.iter().map(|(name, _)| Name::from(&**name)));
        if self.scope.is_in_probe() {
            names.extend(self.world.tracked.borrow().iter().map(|tracked| tracked.name.clone()));
        }
        names
    }

    pub(super) fn unknown_field(&self, site: &Type, name: &Ident) -> Expr {
        self.unknown_member(site, name, "field", |diagnostic, classes| {
            match [&*name.name, "size"]
                .into_iter()
                .find(|it| !self.world.methods_of(site, it).is_empty())
            {
                Some(method) if method == &*name.name || &*name.name == "length" => {
                    diagnostic.hint(format!("did you mean the method, `{method}()`?"))
                }
                _ if site.element().is_some() => {
                    diagnostic.hint("an array's only field is `length`")
                }
                _ => suggest(
                    diagnostic,
                    &name.name,
                    member_names(classes, &[FIELDS, &[SlotKind::Class]].concat()),
                ),
            }
        })
    }

    pub(super) fn unknown_method(&self, site: &Type, name: &Ident) -> Expr {
        self.unknown_member(site, name, "method", |diagnostic, classes| {
            let has_method = |class: &Class| !class.methods_named(&name.name).is_empty();
            let is_subclass = |class: &Class| site.class().is_some_and(|it| class.is_subclass_of(it));
            let subclass = self.world.classes().into_iter().chain(self.world.string().class().cloned()).find(|it| !it.name.is_empty() && is_subclass(it) && has_method(it));
            match (&*name.name, subclass) {
                ("length" | "size", _) if site.element().is_some() => diagnostic.hint("an array has a field `length`, without parentheses"),
                ("length", _) if !self.world.methods_of(site, "size").is_empty() => diagnostic.hint("did you mean `size`?"),
                ("size", _) if site.is_string() => diagnostic.hint("did you mean `length`?"),
                _ if site.is_object() && self.is_in_untyped_lambda() => diagnostic.hint("nothing tells the lambda's parameter a more exact type; write one, as in `(String s) ->`"),
(_, Some(class)) => diagnostic.hint(format!("`{class}` has one, but the declared type decides what can be called; cast with `({class})`")),
                _ if !self.world.fields_of(site, &name.name).is_empty() => diagnostic.hint("there is a field of that name, which takes no parentheses"),
                _ => suggest(diagnostic, &name.name, member_names(classes, METHODS)),
            }
        })
    }

    fn is_in_untyped_lambda(&self) -> bool {
        let latest = self.scope.levels().next().and_then(|it| it.0.latest_first().first().copied());
        matches!(self.body.returns, Returns::Inferred)
            && latest.is_some_and(|it| it.kind == LocalKind::Parameter && it.ty.is_object())
    }

    fn unknown_member(
        &self,
        site: &Type,
        name: &Ident,
        noun: &str,
        explain: impl FnOnce(Diagnostic, &[Class]) -> Diagnostic,
    ) -> Expr {
        let classes = self.world.classes_of(site);
        if site.erasure().is_error() || classes.iter().any(Class::has_broken_ancestor) {
            return self.wrong(name.span);
        }
        let plain = Diagnostic::error(name.span, format!("`{site}` has no {noun} `{}`", name.name));
        self.fail(match site {
            Type::Primitive(_) => plain.hint(format!(
                "a primitive value has no members; its box, `{}`, does",
                self.world.boxed(site)
            )),
            _ if !missing::is_worth_explaining(&self.scope) => plain,
            _ => missing::jdk_member(&classes, name).unwrap_or_else(|| explain(plain, &classes)),
        })
    }

    /// Reports a method that is called by its simple name.
    pub(super) fn unknown_simple_method(&self, name: &Ident) -> Expr {
        let plain = Diagnostic::error(name.span, format!("cannot find the method `{}`", name.name));
        let explain = |plain: Diagnostic| {
            let classes = self.classes_around(&name.name);
            let has_static =
                |class: &Class| class.methods_named(&name.name).iter().any(|it| it.is_static());
            if let Some(in_jdk) = missing::jdk_member(&classes, name) {
                in_jdk
            } else if let Some(method) =
                classes.iter().find_map(|it| it.methods_named(&name.name).first().cloned())
            {
                self.hidden_method(&method, name.span)
            } else if self.is_query(&name.name) {
                plain.hint(QUERY_HINT)
            } else if let Some(class) =
                self.world.classes().into_iter().find(|it| !it.is_library && has_static(it))
            {
                plain.hint(format!("did you mean `{class}.{}`?", name.name))
            } else if self.scope.find_type(name).is_some() {
                plain.hint(format!("to create an object, write `new {}(…)`", name.name))
            } else if matches!(&*name.name, "print" | "println" | "printf") {
                plain.hint(format!("did you mean `System.out.{}`?", name.name))
            } else {
                suggest(plain, &name.name, member_names(&classes, METHODS))
            }
        };
        self.scope.report_missing(Some(if missing::is_worth_explaining(&self.scope) {
            explain(plain)
        } else {
            plain
        }));
        self.wrong(name.span)
    }
}
