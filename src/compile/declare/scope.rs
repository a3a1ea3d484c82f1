//! What is declared around a place in the code, as a chain from the inside out.

use std::cell::Cell;
use std::rc::Rc;

use super::locals::Locals;
use super::{File, World};
use crate::compile::symbols::{Class, Flags, Local, Method};
use crate::compile::types::TypeVariable;
use crate::diagnostic::{Diagnostic, Span};

/// Never changes, so a lambda whose check must wait can keep the scope that it was written in.
#[derive(Clone)]
pub struct Scope {
    link: Rc<Link>,
    /// The variables declared since the link's entry.
    locals: Locals,
}

struct Link {
    entry: Entry,
    file: Rc<File>,
    class: Option<Class>,
    parent: Option<Scope>,
}

pub enum Entry {
    File,
    /// A class's type parameters.
    Header(Class),
    /// A class's members.
    Class(Class),
    Member(Member),
    TypeParams(Vec<TypeVariable>),
    /// Opens the part of a constructor before its `this(…)` or `super(…)` has run.
    Prologue,
    /// Closes that part.
    Constructed,
    /// A directive's expression, where queries and tracked names are visible.
    Probe,
    LocalClass(Class),
}

/// The method, field or initialiser that some code is part of.
pub struct Member {
    pub is_static: bool,
    pub method: Option<Method>,
    /// Its name, or the start of an initialiser.
    pub span: Span,
    /// In the library, the number that its next local class gets.
    pub next_class_number: Cell<u32>,
}

/// What lies between a place and a declaration further out.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// A static member or class, which shuts out instances, locals and type variables.
    pub is_static: bool,
    /// For a class: its instance is not yet constructed here.
    pub is_early: bool,
    /// The place is in a class nested inside the declaration's.
    pub crosses_class: bool,
}

impl Member {
    pub fn new(is_static: bool, span: Span) -> Member {
        Member { is_static, method: None, span, next_class_number: Cell::new(0) }
    }
}

impl Scope {
    pub fn of_file(file: Rc<File>) -> Scope {
        let link = Link { entry: Entry::File, file, class: None, parent: None };
        Scope { link: Rc::new(link), locals: Locals::default() }
    }

    pub fn with(&self, entry: Entry) -> Scope {
        let class = match &entry {
            Entry::Header(class) => Some(class.clone()),
            _ => self.link.class.clone(),
        };
        let link = Link { entry, file: self.file().clone(), class, parent: Some(self.clone()) };
        Scope { link: Rc::new(link), locals: Locals::default() }
    }

    pub fn with_locals(&self, locals: &[Local]) -> Scope {
        let mut scope = self.clone();
        for local in locals.iter().filter(|local| !local.name.is_empty()) {
            self.file().variable_names.borrow_mut().insert(local.name.clone());
            scope.locals.insert(local.clone());
        }
        scope
    }

    pub fn file(&self) -> &Rc<File> {
        &self.link.file
    }

    pub fn world(&self) -> &Rc<World> {
        &self.link.file.world
    }

    /// The innermost class.
    pub fn class(&self) -> Option<&Class> {
        self.link.class.as_ref()
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.file().report(diagnostic);
    }

    pub fn error(&self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.report(Diagnostic::error(span, message).hint(hint));
    }

    /// The entries from the inside out.
    pub fn frames(&self) -> impl Iterator<Item = (&Entry, Reach)> {
        self.levels().map(|(_, entry, reach)| (entry, reach))
    }

    /// The same, each after the variables that were declared inside it.
    pub fn levels(&self) -> impl Iterator<Item = (&Locals, &Entry, Reach)> {
        let scopes = std::iter::successors(Some(self), |scope| scope.link.parent.as_ref());
        let (mut reach, mut is_constructed) = (Reach::default(), false);
        scopes.map(move |Scope { link, locals }| {
            let here = reach;
            match &link.entry {
                Entry::Member(member) => reach.is_static |= member.is_static,
                Entry::Constructed => is_constructed = true,
                Entry::Prologue => reach.is_early = !is_constructed,
                Entry::Header(class) => {
                    let is_static = reach.is_static || class.flags.contains(Flags::STATIC);
                    reach = Reach { is_static, is_early: false, crosses_class: true };
                    is_constructed = false;
                }
                _ => {}
            }
            (locals, &link.entry, here)
        })
    }

    /// The variable of this name, unless it is outside the innermost class.
    pub fn own_variable(&self, name: &str) -> Option<&Local> {
        let mut in_class = self.levels().take_while(|(_, it, _)| !matches!(it, Entry::Class(_)));
        in_class.find_map(|(locals, ..)| locals.get(name))
    }

    /// The classes whose members are in scope, from the inside out.
    pub fn classes(&self) -> impl Iterator<Item = (&Class, Reach)> {
        self.frames().filter_map(|(entry, reach)| match entry {
            Entry::Class(class) => Some((class, reach)),
            _ => None,
        })
    }

    /// The members around this place, from the inside out.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.frames().filter_map(|(entry, _)| match entry {
            Entry::Member(member) => Some(member),
            _ => None,
        })
    }

    pub fn is_in_probe(&self) -> bool {
        self.frames().any(|(entry, _)| matches!(entry, Entry::Probe))
    }

    /// Whether code here may use a member of `owner` with these modifiers.
    pub fn can_access(&self, owner: &Class, flags: Flags) -> bool {
        if flags.contains(Flags::PRIVATE) {
            return self.class().is_some_and(|class| class.top_level() == owner.top_level());
        }
        flags.contains(Flags::PUBLIC)
            || owner.package == self.file().package
            || self.world().is_library()
            || (flags.contains(Flags::PROTECTED) && self.subclasses_of(owner).next().is_some())
    }

    /// The classes around this place that extend `owner`.
    pub fn subclasses_of<'s>(&'s self, owner: &'s Class) -> impl Iterator<Item = &'s Class> {
        let around = self.class().into_iter().flat_map(Class::enclosing_classes);
        around.filter(move |class| class.is_subclass_of(owner))
    }

    pub fn can_access_class(&self, class: &Class) -> bool {
        self.can_access(class.outer.as_ref().unwrap_or(class), class.flags)
    }
}
