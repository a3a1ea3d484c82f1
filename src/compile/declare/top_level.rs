//! Declares a program's top-level classes, among them the one that a file only implies.

use std::rc::Rc;

use super::{Declaration, Definition, File, Placement, Scope, World};
use crate::compile::symbols::Class;
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::syntax::tree::{self, Dialect, Flags, Ident, Member, Unit};

/// The class that holds a spec's top-level statements and methods.
const SCRIPT_CLASS: &str = "Main";

/// The top-level classes of all files, each file's implied class first.
pub fn declare_units(world: &Rc<World>, sources: &Rc<Sources>, units: &[Unit]) -> Vec<Class> {
    let mut classes = Vec::new();
    for unit in units {
        let is_compact = unit.is_compact();
        let scope = Scope::of_file(File::of_unit(world, sources, unit, is_compact));
        if is_compact {
            check_compact(&scope, unit);
            classes.extend(declare(&scope, compact_class(unit, sources)));
            continue;
        }
        let written: Vec<_> =
            unit.classes.iter().filter_map(|it| declare(&scope, it.clone())).collect();
        if !unit.statements.is_empty() || !unit.members.is_empty() {
            classes.extend(declare_script(&scope, unit));
        }
        classes.extend(written);
    }
    classes
}

fn declare(scope: &Scope, syntax: Rc<tree::Class>) -> Option<Class> {
    let (Ident { name, span }, package) = (&syntax.name, &scope.file().package);
    if package.split('.').next().is_some_and(|root| root == "java" || root == "jmem") {
        scope.error(
            *span,
            format!("a program cannot add classes to the package `{package}`"),
            "choose another package",
        );
        return None;
    }
    if let Some(first) = scope.world().find_in(package, name) {
        let message = format!("the class `{name}` is declared twice");
        scope.report(
            Diagnostic::error(*span, message)
                .hint("give one of them another name")
                .related(first.span, "first declared here"),
        );
        return None;
    }
    let qualified = format!("{package}.{name}").trim_start_matches('.').replace('.', "/");
    let class = Definition::parsed(syntax, scope, Placement::top_level(qualified.into()));
    scope.world().add_top_level(&class);
    Some(class)
}

/// A member outside every class is more often a misplaced brace than a compact file.
fn check_compact(scope: &Scope, unit: &Unit) {
    let is_main =
        |member: &Member| matches!(member, Member::Method(it) if &*it.name.name == "main");
    let span = match unit.members.first() {
        Some(Member::Method(method)) => method.name.span,
        Some(Member::Field(fields)) => fields.span,
        _ => return,
    };
    if !unit.members.iter().any(is_main) {
        let message =
            "this stands outside every class, in a file without a top-level `main` method";
        scope.error(span, message, "move it into a class; a `}` above may close one too early");
    } else if let Some(package) = &unit.package {
        let message = "a file with methods outside every class cannot be in a package";
        scope.error(package.span(), message, "remove this line, or put the methods into a class");
    }
}

fn compact_class(unit: &Unit, sources: &Sources) -> Rc<tree::Class> {
    let path = std::path::Path::new(sources[unit.file].name());
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    let is_identifier =
        |stem: &&str| stem.chars().all(|it| it.is_alphanumeric() || "_$".contains(it));
    let name = stem.filter(|_| unit.dialect == Dialect::Java).filter(is_identifier);
    let mut members = unit.members.clone();
    members.extend(unit.classes.iter().cloned().map(Member::Class));
    let mut class = tree::Class::implied(name.unwrap_or(SCRIPT_CLASS), members, unit.span);
    class.modifiers.flags = Flags::FINAL;
    Rc::new(class)
}

fn declare_script(scope: &Scope, unit: &Unit) -> Option<Class> {
    if let Some(rival) = scope.world().find_in(&scope.file().package, SCRIPT_CLASS) {
        rival.definition().scope.report(
            Diagnostic::error(
                rival.span,
                "the top-level statements and methods already form the class `Main`",
            )
            .hint("give this class another name, or move them into it"),
        );
        return None;
    }
    let mut members: Vec<_> = unit.members.iter().map(made_static).collect();
    let main = script_main(&unit.statements);
    let has_script = main.is_some();
    members.extend(main);
    let mut class = tree::Class::implied(SCRIPT_CLASS, members, unit.span);
    class.modifiers.flags = Flags::PUBLIC;
    let class = declare(scope, Rc::new(class))?;
    class.definition().has_script.set(has_script);
    Some(class)
}

fn made_static(member: &Member) -> Member {
    let mut member = member.clone();
    match &mut member {
        Member::Field(fields) => Rc::make_mut(fields).modifiers.flags |= Flags::STATIC,
        Member::Method(method) => Rc::make_mut(method).modifiers.flags |= Flags::STATIC,
        Member::Initializer(_) | Member::Class(_) => {}
    }
    member
}

/// `public static void main(String[] args) throws Throwable`, around the statements.
fn script_main(statements: &[tree::Stmt]) -> Option<Member> {
    let span = statements.first()?.span.to(statements.last()?.span);
    let ident = |name: &str| Ident { name: name.into(), span: span.first() };
    let ty = |kind| tree::Type { kind, span: span.first() };
    let core = |name| {
        let segments =
            ["java", "lang", name].map(|it| tree::TypeSegment { name: ident(it), arguments: None });
        ty(tree::TypeKind::Named(segments.into()))
    };
    let args = tree::Parameter {
        modifiers: tree::Modifiers::default(),
        ty: ty(tree::TypeKind::Array(Box::new(core("String")))),
        is_varargs: false,
        name: ident("args"),
    };
    Some(Member::Method(Rc::new(tree::Method {
        default: None,
        kind: tree::MethodKind::Method,
        modifiers: tree::Modifiers { flags: Flags::PUBLIC | Flags::STATIC, ..Default::default() },
        type_parameters: Vec::new(),
        result: ty(tree::TypeKind::Void),
        name: ident("main"),
        parameters: vec![args],
        throws: vec![core("Throwable")],
        body: Some(tree::Block { statements: statements.to_vec(), span }),
        span,
    })))
}

impl tree::Class {
    /// A class that has members and no header, such as an anonymous one.
    pub(in crate::compile) fn implied(name: &str, members: Vec<Member>, span: Span) -> tree::Class {
        tree::Class {
            kind: tree::ClassKind::Class,
            modifiers: tree::Modifiers::default(),
            keyword: span.first(),
            name: Ident { name: name.into(), span: span.first() },
            type_parameters: Vec::new(),
            superclass: None,
            interfaces: Vec::new(),
            permits: Vec::new(),
            components: Vec::new(),
            constants: Vec::new(),
            body: tree::ClassBody { members, span },
            span,
        }
    }
}

impl Definition {
    /// Where a spec's top-level statements, if this class holds them, declare a variable.
    pub fn script_variable(&self, name: &str) -> Option<Span> {
        let slot = self.slots.last().filter(|_| self.has_script.get())?;
        let Declaration::Method(main) = slot.declaration() else { return None };
        main.body.as_ref()?.statements.iter().find_map(|statement| match &statement.kind {
            tree::StmtKind::Variables(it) => {
                it.declarators.iter().find(|it| *it.name.name == *name).map(|it| it.name.span)
            }
            _ => None,
        })
    }
}
