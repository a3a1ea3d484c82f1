//! Chooses the ops for each construct, and invents the members and classes that they need.

mod accessor;
mod assignment;
mod bridge;
mod call;
mod capture;
mod class;
mod concat;
mod constructor;
mod directive;
mod expression;
mod header;
mod implicit;
mod lambda;
mod ops;
mod pattern;
mod predicate;
mod signature;
mod statement;
mod support;
mod switch;
mod try_statement;
mod type_switch;

use std::rc::Rc;

pub use bridge::bridges;
use capture::Capture;
use class::Members;
use constructor::Implied;
pub use header::{descriptor, shape};
use rustc_hash::FxHashMap;

use super::fragment::{Fragment, Label, Node, Variable, VariableData, join};
use super::generate::{ClassDraft, MethodDraft};
use crate::compile::symbols::{Class, Local, Method};
use crate::compile::typed::{ClassBody, JumpTarget};
use crate::compile::types::Type;
use crate::diagnostic::{Sources, Span};
use crate::program::{self, Kind, Name};
use crate::settings::release::language::Javac;

/// The part of a class to compile.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Whole,
    Method(&'a Method),
    StaticInitializer,
}

/// The numbers for a member's lambdas: `first`, `first + stride` and so on.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub first: u32,
    pub stride: u32,
}

impl Default for Numbering {
    fn default() -> Numbering {
        Numbering { first: 0, stride: 1 }
    }
}

/// A top-level class, then those nested in it.
pub fn classes(body: &ClassBody, sources: &Sources, javac: &Javac) -> Vec<ClassDraft> {
    let mut lowering = Lowering::new(body, Numbering::default(), sources, javac);
    lowering.class(body, Wanted::Whole);
    let support = lowering.support_class();
    let order = std::mem::take(&mut lowering.order).into_iter();
    order.map(|class| lowering.finish(&class)).chain(support).collect()
}

/// The methods that one member of a library class becomes, and the classes declared in it.
pub fn member(
    body: &ClassBody,
    wanted: Wanted,
    numbering: Numbering,
    sources: &Sources,
    javac: &Javac,
) -> (Vec<MethodDraft>, Vec<ClassDraft>) {
    let mut lowering = Lowering::new(body, numbering, sources, javac);
    lowering.class(body, wanted);
    let methods = std::mem::take(lowering.members_of(&body.class)).into_methods();
    let nested = lowering.order.split_off(1).into_iter();
    (methods, nested.map(|class| lowering.finish(&class)).collect())
}

/// The work on one top-level class.
struct Lowering<'a> {
    sources: &'a Sources,
    javac: &'a Javac,
    root: &'a ClassBody,
    numbering: Numbering,
    frame: Frame,
    order: Vec<Class>,
    members: FxHashMap<Class, Members>,
    /// The locals whose declarations have been passed.
    variables: FxHashMap<Local, Variable>,
    captures: FxHashMap<Class, Rc<[Capture]>>,
    accessed: accessor::Accessed,
    support: support::Support,
    labels: u32,
}

/// The work on one method, initialiser, lambda or probe.
struct Frame {
    class: Class,
    /// What lambdas in here are named after.
    name: Name,
    depth: u32,
    /// Its depth is that of the class's own methods.
    this: Variable,
    /// The undeclared parameters of a constructor, where the code can use them.
    implied: Option<Rc<Implied>>,
    /// In a constructor, up to the end of `super(…)` or `this(…)`.
    before_super: bool,
    /// In a directive's probe, which must leave no trace in the class.
    hidden: bool,
    /// The variables of the frames around it that it uses, in the order of first use.
    captured: Vec<Variable>,
    /// Those among them that stand for what the frame around it reads from a field.
    copies: Vec<(Capture, Variable)>,
    /// The pattern bindings to declare before the current statement or expression.
    bindings: Option<Vec<pattern::Binding>>,
    /// What `ExprKind::Fetched` stands for.
    fetched: Fragment,
    /// The switch expressions that stand as conditions.
    deciding: Vec<JumpTarget>,
    /// The cases of pattern switches that were lowered early, for an earlier case to run into.
    copied_cases: FxHashMap<Span, Fragment>,
    /// How many statements with handlers, and how many accessor calls of patterns, it has so far.
    handlers: u32,
    deconstructions: u32,
}

impl Frame {
    fn is_closure(&self) -> bool {
        self.depth > self.this.depth
    }

    fn new(class: &Class, name: Name, this: Variable) -> Frame {
        Frame {
            class: class.clone(),
            name,
            depth: this.depth,
            this,
            implied: None,
            before_super: false,
            hidden: false,
            captured: Vec::new(),
            copies: Vec::new(),
            bindings: None,
            fetched: Fragment::default(),
            deciding: Vec::new(),
            copied_cases: FxHashMap::default(),
            handlers: 0,
            deconstructions: 0,
        }
    }
}

fn variable(name: Option<Name>, descriptor: impl Into<Name>, depth: u32) -> Variable {
    let descriptor = descriptor.into();
    let kind = Kind::of(&descriptor).unwrap_or(Kind::Reference);
    Rc::new(VariableData { name, descriptor, kind, depth, slot: Default::default() })
}

fn this_variable(class: &Class, depth: u32) -> Variable {
    variable(Some("this".into()), program::descriptor::of_class(&class.internal_name), depth)
}

impl<'a> Lowering<'a> {
    fn new(
        root: &'a ClassBody,
        numbering: Numbering,
        sources: &'a Sources,
        javac: &'a Javac,
    ) -> Self {
        Lowering {
            sources,
            javac,
            root,
            numbering,
            frame: Frame::new(&root.class, "".into(), this_variable(&root.class, 0)),
            order: Vec::new(),
            members: FxHashMap::default(),
            variables: FxHashMap::default(),
            captures: FxHashMap::default(),
            accessed: Default::default(),
            support: Default::default(),
            labels: 0,
        }
    }

    /// For the few places where javac goes by the spelling. Not every build has the library's text.
    fn as_written(&self, span: Span) -> &str {
        let file = self.sources.get(span.file).filter(|_| !span.file.is_library());
        file.and_then(|file| file.text().get(span.range())).unwrap_or_default()
    }

    /// Lowers code in another frame, and gives that frame back.
    fn within<T>(&mut self, frame: Frame, lower: impl FnOnce(&mut Self) -> T) -> (T, Frame) {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = lower(self);
        (result, std::mem::replace(&mut self.frame, outer))
    }

    /// Whether the code has to respect the JVM's access rules, and be like javac's.
    fn is_listed(&self) -> bool {
        !self.frame.hidden && !self.frame.class.is_library
    }

    fn introduce(&mut self, local: &Local) -> Variable {
        let name = Some(local.name.clone()).filter(|name| !name.is_empty());
        let variable = variable(name, local.ty.descriptor(), self.frame.depth);
        self.variables.insert(local.clone(), variable.clone());
        variable
    }

    fn temporary(&self, ty: &Type) -> Variable {
        variable(None, ty.descriptor(), self.frame.depth)
    }

    /// A new temporary, and the code that declares it and stores `value` there.
    fn set_aside(&self, ty: &Type, value: impl Into<Fragment>) -> (Variable, Fragment) {
        let temporary = self.temporary(ty);
        let code = define(&temporary, value);
        (temporary, code)
    }

    /// The variable, which the current lambda or probe captures if it comes from outside.
    fn reach(&mut self, variable: &Variable) -> Variable {
        let captured = &mut self.frame.captured;
        if variable.depth < self.frame.depth && !captured.iter().any(|it| Rc::ptr_eq(it, variable))
        {
            captured.push(variable.clone());
        }
        variable.clone()
    }

    fn load(&mut self, variable: &Variable) -> Fragment {
        Node::Load(self.reach(variable)).into()
    }

    fn load_this(&mut self) -> Fragment {
        self.load(&self.frame.this.clone())
    }

    /// Counts down, to stay clear of the checker's labels.
    fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(u32::MAX - self.labels)
    }

    fn members_of(&mut self, class: &Class) -> &mut Members {
        self.members.entry(class.clone()).or_default()
    }

    fn own_members(&mut self) -> &mut Members {
        self.members_of(&self.frame.class.clone())
    }
}

/// Declares the variable, and stores the value there.
fn define(variable: &Variable, value: impl Into<Fragment>) -> Fragment {
    join![Node::Declare(variable.clone()), value, Node::Store(variable.clone())]
}

/// Loads a variable of the current frame.
fn load(variable: &Variable) -> Node {
    Node::Load(variable.clone())
}

impl From<JumpTarget> for Label {
    fn from(target: JumpTarget) -> Label {
        Label(target.0)
    }
}
