//! Checks the code of a whole class, or of one member of a library class.

use std::cell::Cell;

use super::{Checker, Returns, constructors};
use crate::compile::declare::{Declaration, Definition, Entry, Member, Slot, SlotKind};
use crate::compile::symbols::{Class, Implicit, LocalKind, Method, Nesting};
use crate::compile::typed::{Block, ClassBody, MethodBody, Stmt, StmtKind};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, MethodKind};

/// The code of a class and of its member classes.
pub fn class_body(class: &Class) -> ClassBody {
    let definition = class.definition();
    let (mut body, mut declared) = (empty(class), rustc_hash::FxHashMap::default());
    for (index, slot) in definition.slots.iter().enumerate() {
        match slot.kind {
            SlotKind::Class => {
                body.members.extend(definition.class_in(slot).as_ref().map(class_body))
            }
            SlotKind::Method | SlotKind::Constructor => {
                declared
                    .extend(declared_method(&definition, index).map(|it| (it.method.clone(), it)));
            }
            _ if is_static(&definition, slot) => {
                body.static_init.extend(initializer(&definition, index))
            }
            _ => body.instance_init.extend(initializer(&definition, index)),
        }
    }
    body.annotations = super::annotations(class);
    let methods = class.methods().into_iter();
    body.methods =
        methods.filter_map(|it| declared.remove(&it).or_else(|| implicit_method(&it))).collect();
    if let Some(method) = constructors::find_circle(&body.methods) {
        let diagnostic = Diagnostic::error(
            method.span,
            format!("the constructor `{method}` ends up calling itself"),
        );
        definition
            .scope
            .report(diagnostic.hint("one constructor in a chain of `this(…)` must do without it"));
    }
    body
}

/// The code of one method; for a constructor, the instance initialisers too.
pub fn method_body(method: &Method) -> ClassBody {
    let (definition, mut body) = (method.owner.definition(), empty(&method.owner));
    let mut slots = definition.slots_named(&method.name);
    body.methods.extend(match slots.find(|(_, slot)| slot.span == method.span) {
        Some((index, _)) => declared_method(&definition, index),
        None => implicit_method(method),
    });
    if method.is_constructor() {
        body.instance_init = initializers(&definition, false);
    }
    body
}

pub fn static_initializer(class: &Class) -> ClassBody {
    ClassBody { static_init: initializers(&class.definition(), true), ..empty(class) }
}

fn empty(class: &Class) -> ClassBody {
    ClassBody {
        class: class.clone(),
        methods: Vec::new(),
        static_init: Vec::new(),
        instance_init: Vec::new(),
        members: Vec::new(),
        annotations: Vec::new(),
    }
}

fn is_static(definition: &Definition, slot: &Slot) -> bool {
    slot.kind == SlotKind::EnumConstant
        || slot.flags.contains(tree::Flags::STATIC)
        || definition.class.is_interface()
}

fn initializers(definition: &Definition, wants_static: bool) -> Vec<Stmt> {
    let slots = definition.slots.iter().enumerate();
    let wanted = slots.filter(|(_, slot)| is_static(definition, slot) == wants_static);
    wanted.filter_map(|(index, _)| initializer(definition, index)).collect()
}

fn checker_for<'t>(definition: &Definition, index: usize, method: Option<&Method>) -> Checker<'t> {
    let slot = &definition.slots[index];
    let member = Member {
        is_static: method.map_or_else(|| is_static(definition, slot), Method::is_static),
        method: method.cloned(),
        span: slot.span,
        next_class_number: Cell::new(index as u32 + 1),
    };
    Checker::new(definition.scope.with(Entry::Member(member)))
}

/// The statement for a field's value, an enum constant or an initialiser block.
fn initializer(definition: &Definition, index: usize) -> Option<Stmt> {
    let slot = &definition.slots[index];
    let has_code = matches!(slot.kind, SlotKind::EnumConstant | SlotKind::Initializer)
        || (slot.kind == SlotKind::Field && slot.has_body);
    let field = has_code.then(|| definition.field_in(slot))?;
    if field.as_ref().is_some_and(|field| {
        field.is_static() && field.constant().is_some() && field.owner.is_library
    }) {
        return None;
    }
    let declaration = slot.declaration();
    let mut checker = checker_for(definition, index, None);
    match &declaration {
        Declaration::Initializer(block) => {
            Some(Stmt { kind: StmtKind::Block(checker.block(&block.body)), span: block.span })
        }
        Declaration::EnumConstant(constant) => {
            let value = checker.enum_constant(constant, field.as_ref()?, index as u32);
            Some(checker.store(field?, value, slot.span))
        }
        Declaration::Field(fields, declarator) => {
            let field = field?;
            let value = checker.expr_as(fields.declarators[*declarator].value.as_ref()?, &field.ty);
            (!field.is_static() || field.constant().is_none())
                .then(|| checker.store(field, value, slot.span))
        }
        Declaration::Method(_) | Declaration::Class(_) => None,
    }
}

fn declared_method(definition: &Definition, index: usize) -> Option<MethodBody> {
    let slot = Some(&definition.slots[index]).filter(|slot| slot.has_body)?;
    let method = definition.method_in(slot)?;
    let Declaration::Method(syntax) = slot.declaration() else {
        return None;
    };
    let mut checker = checker_for(definition, index, Some(&method));
    checker.scope = checker.scope.with(Entry::TypeParams(method.type_params.clone()));
    let written = definition.parameters_of(&syntax).iter().zip(&method.params);
    let params: Vec<_> = written
        .map(|(param, ty)| checker.declare_parameter(param, ty.clone(), LocalKind::Parameter))
        .collect();
    let code = syntax.body.as_ref()?;
    if syntax.kind != MethodKind::CompactConstructor {
        checker.body.returns = Returns::Type(method.result.clone());
    }
    let mut body = match syntax.kind {
        MethodKind::Method => checker.block(code),
        _ => checker.constructor_body(&method, code),
    };
    if syntax.kind == MethodKind::CompactConstructor {
        body.stmts.extend(checker.store_components(&params));
    }
    Some(MethodBody { method, params, body })
}

fn implicit_method(method: &Method) -> Option<MethodBody> {
    let (class, span) = (&method.owner, method.span);
    let member = Member { method: Some(method.clone()), ..Member::new(false, span) };
    let mut checker = Checker::new(class.definition().scope.with(Entry::Member(member)));
    match method.implicit? {
        Implicit::Constructor if class.nesting != Nesting::Anonymous => {
            Some(checker.implicit_constructor(method))
        }
        Implicit::RecordAccessor => {
            let value = checker.own_field(class.field(&method.name)?, span);
            let stmts = vec![Stmt { kind: StmtKind::Return(Some(value)), span }];
            Some(MethodBody {
                method: method.clone(),
                params: Vec::new(),
                body: Block { stmts, span, end: span },
            })
        }
        _ => None,
    }
}
