//! A class's members, declared and synthetic, in the order of its class file.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::capture::{Capture, capture_field, outer_field};
use super::constructor::Constructor;
use super::{Frame, Lowering, Wanted, bridge, header, implicit, this_variable};
use crate::compile::emit::fragment::{Fragment, Variable, join};
use crate::compile::emit::generate::{ClassDraft, MethodDraft};
use crate::compile::symbols::{Class, ClassKind, Method, Nesting};
use crate::compile::typed::{ClassBody, MethodBody, Stmt};
use crate::compile::walk::{self, Member};
use crate::diagnostic::Span;
use crate::program::{Access, Annotated, ElementValue, Name};

/// What has been made for a class so far.
#[derive(Default)]
pub struct Members {
    declared: Vec<MethodDraft>,
    pub lambdas: Vec<MethodDraft>,
    /// Accessors, probes and thread blocks.
    pub helpers: Vec<MethodDraft>,
    initializer: Option<MethodDraft>,
    /// How many synthetic methods of each family have been named.
    pub counts: FxHashMap<Name, u32>,
    pub uses_outer: bool,
    pub has_assertions: bool,
    annotations: Vec<(Annotated, ElementValue)>,
}

impl Members {
    pub fn into_methods(self) -> Vec<MethodDraft> {
        let synthetic = self.lambdas.into_iter().rev().chain(self.helpers);
        self.declared.into_iter().chain(synthetic).chain(self.initializer).collect()
    }
}

/// A class's code, before the initialisers have been put in their methods.
#[derive(Default)]
struct Pieces {
    methods: FxHashMap<Method, MethodDraft>,
    constructors: Vec<Constructor>,
    static_init: Vec<Fragment>,
    instance_init: Fragment,
}

impl Lowering<'_> {
    pub(super) fn local_class(&mut self, body: &ClassBody) {
        self.find_captures(body);
        self.class(body, Wanted::Whole);
    }

    pub(super) fn class(&mut self, body: &ClassBody, wanted: Wanted) {
        let class = &body.class;
        self.order.push(class.clone());
        let this = this_variable(class, self.frame.depth + 1);
        self.within(Frame::new(class, "".into(), this), |it| it.members_in_order(body, wanted));
    }

    fn members_in_order(&mut self, body: &ClassBody, wanted: Wanted) {
        let class = &body.class;
        let mut pieces = self.pieces(body);
        let is_whole = matches!(wanted, Wanted::Whole);
        // Serialisation would notice a missing field, and a library class's shape is settled.
        if class.has_outer_instance
            && (!self.javac.drops_unused_outer
                || !is_whole
                || class.inherits("java/io/Serializable"))
        {
            self.own_members().uses_outer = true;
        }
        for constructor in take(&mut pieces.constructors) {
            let (method, draft) = self.complete_constructor(constructor, &pieces.instance_init);
            pieces.methods.insert(method, draft);
        }
        let methods = match wanted {
            Wanted::Whole => class.methods(),
            Wanted::Method(method) => vec![method.clone()],
            Wanted::StaticInitializer => Vec::new(),
        };
        let draft = |it| pieces.methods.remove(it).unwrap_or_else(|| self.method_without_body(it));
        let mut declared: Vec<_> = methods.iter().map(draft).collect();
        if is_whole {
            declared.extend(bridge::all_bridges(class));
        }
        if !matches!(wanted, Wanted::Method(_)) {
            if class.kind == ClassKind::Enum {
                let (assignment, method) = implicit::values_initializer(class, self.javac);
                let constants = class.enum_constants().len().min(pieces.static_init.len());
                pieces.static_init.insert(constants, assignment);
                declared.extend(method);
            }
            let code = join![self.assertion_setup(), Fragment::from_iter(pieces.static_init)];
            let end = body.static_init.last().map(|last| last.span.last());
            self.own_members().initializer = static_initializer(code, class.span, end);
        }
        self.own_members().declared = declared;
        self.own_members().annotations.clone_from(&body.annotations);
    }

    fn pieces(&mut self, body: &ClassBody) -> Pieces {
        let mut pieces = Pieces::default();
        for member in walk::members(body) {
            match member {
                Member::Method(it) if it.method.is_constructor() => {
                    pieces.constructors.push(self.in_member("new", |this| this.constructor(it)));
                }
                Member::Method(it) => {
                    let draft = self.in_member(&it.method.name, |this| this.method(it));
                    pieces.methods.insert(it.method.clone(), draft);
                }
                Member::StaticInit(stmt) => {
                    pieces.static_init.push(self.initializer("static", stmt))
                }
                Member::InstanceInit(stmt) => {
                    pieces.instance_init.push(self.initializer("new", stmt))
                }
                Member::Class(nested) => self.class(nested, Wanted::Whole),
            }
        }
        pieces
    }

    fn in_member<T>(&mut self, name: &str, lower: impl FnOnce(&mut Self) -> T) -> T {
        let frame = Frame::new(&self.frame.class, name.into(), self.frame.this.clone());
        self.within(frame, lower).0
    }

    fn initializer(&mut self, name: &str, stmt: &Stmt) -> Fragment {
        self.in_member(name, |it| it.matching(|it| it.statement(stmt)))
    }

    fn method(&mut self, method: &MethodBody) -> MethodDraft {
        let MethodBody { method, params, body } = method;
        let this = (!method.is_static()).then(|| self.frame.this.clone());
        let parameters: Vec<Variable> =
            this.into_iter().chain(params.iter().map(|param| self.introduce(param))).collect();
        let code = self.method_body(body);
        let draft = header::declared_method(method, &[], self.javac);
        MethodDraft { end: Some(body.end), ..draft.with_code(parameters, code) }
    }

    fn method_without_body(&self, method: &Method) -> MethodDraft {
        implicit::complete(method, header::declared_method(method, &[], self.javac))
    }

    pub(super) fn finish(&mut self, class: &Class) -> ClassDraft {
        let mut members = self.members.remove(class).unwrap_or_default();
        let mut shape = header::declared_shape(class, self.sources, self.javac);
        shape.annotations = take(&mut members.annotations);
        if members.has_assertions && !class.is_interface() {
            let flag = super::support::assertion_flag(&class.internal_name);
            shape.fields.push(header::synthetic_field(&flag, Access::STATIC));
        }
        let captures = self.captures_of(class);
        if captures.iter().any(|capture| matches!(capture, Capture::Instance(_)))
            && class.nesting == Nesting::Anonymous
        {
            shape.access -= Access::FINAL;
        }
        let captured = (0..captures.len()).map(|index| capture_field(class, &captures, index));
        let held = captured.chain(outer_field(class).filter(|_| members.uses_outer));
        shape.fields.extend(held.map(|field| header::synthetic_field(&field, Access::empty())));
        ClassDraft { class: shape, span: class.span, methods: members.into_methods() }
    }
}

pub fn static_initializer(code: Fragment, span: Span, end: Option<Span>) -> Option<MethodDraft> {
    let mut draft = header::synthetic_method("<clinit>", "()V", span);
    (draft.method.access, draft.end) = (Access::STATIC, end);
    (!code.0.is_empty()).then(|| draft.with_code(Vec::new(), code))
}
