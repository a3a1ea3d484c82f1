//! What a class file says about a class, a field or a method, apart from code.

use std::rc::Rc;

use super::capture::{Capture, outer_field};
use super::{implicit, ops, signature};
use crate::compile::declare::Entry;
use crate::compile::emit::fragment::{Fragment, Variable};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::{Class, ClassKind, Field, Flags, Method, Nesting};
use crate::compile::types::Type;
use crate::diagnostic::{Sources, Span};
use crate::program::{self, Access, FieldRef, Name};
use crate::settings::release::language::Javac;

/// The class with every field that it can have without its code being known.
pub fn shape(class: &Class, sources: &Sources, javac: &Javac) -> program::Class {
    let mut shape = declared_shape(class, sources, javac);
    shape.fields.extend(outer_field(class).map(|it| synthetic_field(&it, Access::empty())));
    shape
}

/// The class with its declared fields, and an enum's `$VALUES`.
pub fn declared_shape(class: &Class, sources: &Sources, javac: &Javac) -> program::Class {
    let name = |class: &Class| class.internal_name.clone();
    let mut fields: Vec<_> = class.fields().iter().map(field).collect();
    if class.kind == ClassKind::Enum {
        let access = Access::PRIVATE | Access::STATIC;
        fields.push(synthetic_field(&implicit::values_field(class), access));
    }
    let has_code = |method: &Method| !method.is_abstract() && !method.is_static();
    let is_listed = !class.is_library;
    program::Class {
        name: name(class),
        is_library: class.is_library,
        access: class_access(class, javac),
        superclass: class.superclass().as_ref().map(name),
        interfaces: class.interfaces().iter().map(name).collect(),
        permitted: if is_listed {
            class.permitted().iter().map(name).collect()
        } else {
            Vec::new()
        },
        simple_name: class.name.clone(),
        nesting: match (class.nesting, class.outer.as_ref().map(name)) {
            (Nesting::Member, Some(outer)) => program::Nesting::Member { outer },
            (Nesting::Local, Some(outer)) => program::Nesting::Local { outer },
            (Nesting::Anonymous, Some(outer)) => program::Nesting::Anonymous { outer },
            _ => program::Nesting::TopLevel,
        },
        enclosing_method: is_listed.then(|| enclosing_method(class)).flatten(),
        source_file: source_file(class, sources),
        signature: is_listed.then(|| signature::of_class(class)).flatten(),
        has_default_methods: is_listed
            && class.is_interface()
            && class.methods().iter().any(has_code),
        fields,
        methods: Vec::new(),
        pool: Vec::new(),
        pool_length: 0,
        annotations: Vec::new(),
        opaque: None,
    }
}

fn enclosing_method(class: &Class) -> Option<usize> {
    let outer = class.outer.as_ref().filter(|_| class.nesting != Nesting::Member)?;
    let method = class.definition().scope.frames().find_map(|(entry, _)| match entry {
        Entry::Member(member) => Some(member.method.clone()),
        _ => None,
    })??;
    outer.methods().iter().position(|it| *it == method)
}

fn source_file(class: &Class, sources: &Sources) -> Name {
    if class.is_library {
        return format!("{}.java", class.top_level().name).into();
    }
    let path = sources.get(class.span.file).map_or("", |file| file.name());
    path.rsplit(['/', '\\']).next().unwrap_or(path).into()
}

fn access(flags: Flags) -> Access {
    let in_class_files = flags - Flags::STRICTFP;
    let access = Access::from_bits_truncate(in_class_files.bits() & 0xffff);
    if flags.contains(Flags::VARARGS) { access | Access::VARARGS } else { access }
}

fn class_access(class: &Class, javac: &Javac) -> Access {
    let is_final_anonymous = class.nesting == Nesting::Anonymous
        && javac.final_anonymous_classes
        && !class.has_outer_instance;
    access(class.flags)
        | match class.kind {
            ClassKind::Interface => Access::INTERFACE | Access::ABSTRACT,
            ClassKind::Annotation => Access::INTERFACE | Access::ABSTRACT | Access::ANNOTATION,
            ClassKind::Enum => Access::ENUM,
            _ if has_name_and_ordinal(class) => Access::ENUM | Access::FINAL,
            _ if is_final_anonymous => Access::FINAL,
            _ => Access::empty(),
        }
}

fn field(field: &Field) -> program::Field {
    let constant = field.is_static().then(|| field.constant()).flatten();
    program::Field {
        name: field.name.clone(),
        descriptor: field.ty.descriptor().into(),
        access: access(field.flags),
        signature: (!field.owner.is_library).then(|| signature::of_field(field)).flatten(),
        constant: constant.as_ref().map(program::Constant::from),
    }
}

pub fn synthetic_field(field: &Rc<FieldRef>, access: Access) -> program::Field {
    program::Field {
        name: field.name.clone(),
        descriptor: field.descriptor.clone(),
        access: access | Access::FINAL | Access::SYNTHETIC,
        signature: None,
        constant: None,
    }
}

/// Whether the class is an enum or the body of a constant, whose constructors take those first.
pub fn has_name_and_ordinal(class: &Class) -> bool {
    class.kind == ClassKind::Enum
        || class.nesting == Nesting::Anonymous
            && class.superclass().is_some_and(|it| it.kind == ClassKind::Enum)
}

/// With a constructor's undeclared parameters. `captures` are those of its class.
pub fn descriptor(method: &Method, captures: &[Capture]) -> String {
    let class = &method.owner;
    if !method.is_constructor() {
        return method.descriptor();
    }
    let name_and_ordinal = has_name_and_ordinal(class).then(|| "Ljava/lang/String;I".to_owned());
    let outer = class.outer.as_ref().filter(|_| class.has_outer_instance);
    let params = (name_and_ordinal.into_iter())
        .chain(outer.map(ops::class_descriptor))
        .chain(method.params.iter().map(Type::descriptor))
        .chain(captures.iter().map(Capture::descriptor));
    ops::method_descriptor(params, "V")
}

/// A declared method, as yet without parameters or code.
pub fn declared_method(method: &Method, captures: &[Capture], javac: &Javac) -> MethodDraft {
    let class = &method.owner;
    let mut draft =
        synthetic_method(method.name.clone(), descriptor(method, captures), method.span);
    draft.method.access = access(method.flags);
    draft.method.throws = method.thrown.iter().map(ops::class_name).collect();
    if method.is_constructor() && class.nesting == Nesting::Local && !javac.nestmates {
        draft.method.access -= Access::PRIVATE;
    }
    if method.is_constructor() && class.nesting == Nesting::Anonymous {
        let is_checked = |ty: &&Type| ty.class().is_some() && ty.is_checked_exception();
        draft.method.throws =
            method.thrown.iter().filter(is_checked).map(ops::class_name).collect();
        let is_private = has_name_and_ordinal(class) && javac.nestmates;
        draft.method.access = if is_private { Access::PRIVATE } else { Access::empty() };
        if !javac.anonymous_signatures || class.interfaces().is_empty() {
            return draft;
        }
    }
    if !class.is_library {
        let hides_parameters =
            method.is_constructor() && (has_name_and_ordinal(class) || !captures.is_empty());
        draft.method.signature = signature::of_method(method, hides_parameters);
    }
    draft
}

/// A method that the source doesn't declare, as yet without parameters or code.
pub fn synthetic_method(
    name: impl Into<Name>,
    descriptor: impl Into<Name>,
    span: Span,
) -> MethodDraft {
    let method = program::Method {
        name: name.into(),
        descriptor: descriptor.into(),
        access: Access::SYNTHETIC,
        signature: None,
        throws: Vec::new(),
        code: None,
    };
    MethodDraft { method, parameters: Vec::new(), body: None, span, end: None }
}

impl MethodDraft {
    pub(super) fn with_access(mut self, access: Access) -> MethodDraft {
        self.method.access |= access;
        self
    }

    pub(super) fn with_code(self, parameters: Vec<Variable>, body: Fragment) -> MethodDraft {
        MethodDraft { parameters, body: Some(body), ..self }
    }

    /// Nameless variables for `this`, if it has that, and for each parameter of its descriptor.
    pub(super) fn plain_parameters(&self) -> Vec<Variable> {
        let this = (!self.method.is_static()).then_some("Ljava/lang/Object;");
        let all = this.into_iter().chain(program::descriptor::parameters(&self.method.descriptor));
        all.map(|descriptor| super::variable(None, descriptor, u32::MAX)).collect()
    }

    /// The op that returns its result.
    pub(super) fn return_op(&self) -> program::Op {
        program::Op::Return(program::Kind::of(program::descriptor::result(&self.method.descriptor)))
    }
}
