//! Assembles the methods of a class against its constant pool, within the JVM's limits.

use std::rc::Rc;

use super::Generator;
use crate::compile::emit::assemble::{Assembler, MAX_CODE_LENGTH, Pool};
use crate::compile::emit::fragment::{Fragment, Variable};
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::program::{Access, Class, Code, Constant, Kind, Method, Op, descriptor};
use crate::settings::release::language::Javac;

const MAX_PARAMETER_SLOTS: u16 = 255;
const MAX_TEXT_BYTES: usize = 65_535;

/// A class whose code is still structured.
pub struct ClassDraft {
    /// Without methods and pool.
    pub class: Class,
    pub span: Span,
    pub methods: Vec<MethodDraft>,
}

pub struct MethodDraft {
    /// Without code.
    pub method: Method,
    /// With `this`, and whatever else the source doesn't declare.
    pub parameters: Vec<Variable>,
    pub body: Option<Fragment>,
    pub span: Span,
    /// The source of the implied `return`, if that isn't the code before it.
    pub end: Option<Span>,
}

impl ClassDraft {
    pub fn generate(self, sources: &Sources, javac: &Javac) -> Result<Class, Diagnostic> {
        let ClassDraft { mut class, span, methods } = self;
        let mut pool = (!class.is_library).then(|| Pool::new(javac.interleaved_pool));
        let mut methods: Vec<_> = methods.into_iter().enumerate().collect();
        // javac writes accessors and `$values` last but generates them first, which shows in the pool.
        methods.sort_by_key(|(index, draft)| match draft.is_generated_first() {
            true => -(*index as isize),
            false => *index as isize,
        });
        let mut done = Vec::new();
        for (index, draft) in methods {
            let pool = pool.as_mut().filter(|_| !draft.method.is_hidden());
            done.push((index, draft.generate(sources, javac, pool)?));
        }
        done.sort_by_key(|(index, method)| (method.is_hidden(), *index));
        class.methods = done.into_iter().map(|(_, method)| Rc::new(method)).collect();
        if let Some(mut pool) = pool {
            add_declarations(&mut pool, &class);
            (class.pool, class.pool_length) = pool.finish().ok_or_else(|| {
                Diagnostic::error(span, "this class has too many constants")
                    .hint("a constant pool has 65,535 slots; split the class")
            })?;
        }
        Ok(class)
    }
}

/// What a class file names outside its code.
fn add_declarations(pool: &mut Pool, class: &Class) {
    for name in [&class.name].into_iter().chain(&class.superclass).chain(&class.interfaces) {
        pool.class(name);
    }
    for field in &class.fields {
        pool.text(&field.name);
        pool.text(&field.descriptor);
        field.constant.iter().for_each(|constant| pool.constant(constant));
    }
    for method in class.methods.iter().filter(|method| !method.is_hidden()) {
        pool.text(&method.name);
        pool.text(&method.descriptor);
    }
    for text in ["Code", "LineNumberTable", "SourceFile", &class.source_file] {
        pool.text(&text.into());
    }
}

impl MethodDraft {
    pub fn generate(
        self,
        sources: &Sources,
        javac: &Javac,
        mut pool: Option<&mut Pool>,
    ) -> Result<Method, Diagnostic> {
        let slots: usize = self.parameters.iter().map(|it| usize::from(it.kind.slots())).sum();
        if slots > MAX_PARAMETER_SLOTS.into() {
            return Err(Diagnostic::error(self.span, "this method has too many parameters")
                .hint("the JVM allows 255 slots; `long` and `double` take two, and `this` one"));
        }
        let code = self.body.as_ref().and_then(|body| {
            [false, true].into_iter().find_map(|far_jumps| {
                let out = Assembler::new(sources, javac, pool.as_deref_mut(), far_jumps);
                let (regions, deconstructions) = Default::default();
                self.assemble(body, Generator { out, javac, regions, deconstructions })
            })
        });
        if let Some(code) = &code {
            self.check_limits(code)?;
        }
        Ok(Method { code, ..self.method })
    }

    fn is_generated_first(&self) -> bool {
        let Method { name, access, .. } = &self.method;
        access.contains(Access::SYNTHETIC)
            && (name.starts_with("access$") || ["<init>", "$values"].contains(&&**name))
    }

    fn assemble<'a>(&self, body: &'a Fragment, mut generator: Generator<'a>) -> Option<Code> {
        for parameter in &self.parameters {
            generator.out.declare(parameter);
            generator.out.assign(parameter);
        }
        generator.out.at(self.span);
        generator.run(body);
        let mut out = generator.out;
        self.end.inspect(|&end| out.at(end));
        if Kind::of(descriptor::result(&self.method.descriptor)).is_none() {
            out.emit(Op::Return(None));
        } else if out.is_reachable() {
            // No run gets here, but the code mustn't seem to fall off its end.
            let here = out.here();
            let spin = out.goto();
            out.land_at(spin, here);
        }
        out.finish()
    }

    fn check_limits(&self, code: &Code) -> Result<(), Diagnostic> {
        let error = |span, message, hint| Err(Diagnostic::error(span, message).hint(hint));
        if code.length > MAX_CODE_LENGTH {
            let hint = "the JVM allows 65,535 bytes of code in a method; move some into another";
            return error(self.span, "this code is too large for one method", hint);
        }
        if code.max_locals == u16::MAX {
            let hint = "the JVM allows 65,535 slots in a frame; split the method";
            return error(self.span, "this method has too many local variables", hint);
        }
        let is_too_long = |op: &Op| match op {
            Op::Push(Constant::String(units)) => encoded_length(units) > MAX_TEXT_BYTES,
            _ => false,
        };
        match code.instructions.iter().find(|instruction| is_too_long(&instruction.op)) {
            Some(instruction) => {
                let hint =
                    "a class file holds 65,535 bytes of a string; build it as the program runs";
                error(instruction.span, "this string constant is too long", hint)
            }
            None => Ok(()),
        }
    }
}

/// In the modified UTF-8 of class files.
fn encoded_length(units: &[u16]) -> usize {
    let bytes = |unit: &u16| match unit {
        1..0x80 => 1,
        0 | 0x80..0x800 => 2,
        _ => 3,
    };
    units.iter().map(bytes).sum()
}
