//! What the compiled program says of its own text: which names are queries, and of what types.

use super::{
    Class, Code, Constant, Element, Instruction, MethodRef, Nesting, Op, Program, descriptor,
};
use crate::diagnostic::Span;

const QUERY: &str = "jmem/Query";
const DIRECTIVES: &str = "jmem/Directives";

/// Every call in the program, in reading order.
pub struct Uses<'a> {
    program: &'a Program,
    calls: Vec<Call<'a>>,
}

struct Call<'a> {
    method: &'a MethodRef,
    span: Span,
    class: &'a Class,
    code: &'a Code,
    before: Option<&'a Op>,
    after: &'a [Instruction],
}

impl<'a> Uses<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut calls = Vec::new();
        for class in &program.classes {
            for code in class.methods.iter().filter_map(|method| method.code.as_ref()) {
                for (index, instruction) in code.instructions.iter().enumerate() {
                    let Op::Invoke(_, method) = &instruction.op else { continue };
                    let (before, after) =
                        (code.instructions[..index].last(), &code.instructions[index + 1..]);
                    calls.push(Call {
                        method,
                        span: instruction.span,
                        class,
                        code,
                        before: before.map(|it| &it.op),
                        after,
                    });
                }
            }
        }
        calls.sort_by_key(|call| call.span);
        Self { program, calls }
    }

    /// Whether the program calls a method of `class` whose name starts with one of `names`.
    pub fn any(&self, class: &str, names: &[&str]) -> bool {
        let is_named = |method: &MethodRef| names.iter().any(|name| method.name.starts_with(name));
        self.calls.iter().any(|call| call.method.class.starts_with(class) && is_named(call.method))
    }

    /// Whether a directive needs the real heap to be read.
    pub fn reads_heap(&self) -> bool {
        self.any(QUERY, &["area", "age", "size", "used", "capacity", "collections", "track"])
            || self.any(DIRECTIVES, &["minorGc"])
    }

    pub fn has_unseeded_random(&self) -> bool {
        let is_it = |it: &MethodRef| {
            (&*it.class, &*it.name, &*it.descriptor) == ("java/util/Random", "<init>", "()V")
        };
        self.calls.iter().any(|call| is_it(call.method))
    }

    pub fn has_finalizers(&self) -> bool {
        self.program.classes.iter().any(|class| class.method("finalize", "()V").is_some())
    }

    /// `class` is a binary name.
    pub fn has_initialiser(&self, class: &str) -> bool {
        let class = self.program.class(&class.replace('.', "/"));
        class.is_some_and(|class| class.method("<clinit>", "()V").is_some())
    }

    fn within(&self, span: Span, class: &str) -> impl Iterator<Item = &Call<'a>> {
        let first = self.calls.partition_point(|call| call.span < Span { end: span.start, ..span });
        let calls = self.calls[first..].iter();
        calls
            .take_while(move |call| call.span.file == span.file && call.span.start < span.end)
            .filter(move |call| &*call.method.class == class)
    }

    pub fn index_of_tracked(&self, name: &str) -> Option<usize> {
        self.program.tracked.iter().position(|it| &**it == name)
    }

    /// The index and type of the tracked object that `name` means in a directive, if it means one.
    pub fn tracked(&self, span: Span, name: &str) -> Option<(usize, String)> {
        let index = self.index_of_tracked(name)?;
        let is_it = |call: &&Call| {
            &*call.method.name == "tracked"
                && matches!(call.before, Some(&Op::Push(Constant::Int(it))) if it as usize == index)
        };
        // Only a use that needs the type has a cast.
        let next_ops =
            self.within(span, QUERY).filter(is_it).filter_map(|it| Some(&it.after.first()?.op));
        let ty = match next_ops.max_by_key(|op| matches!(op, Op::CheckCast(_)))? {
            Op::CheckCast(class) => self.source_type(&descriptor::of_class(class)),
            _ => "Object".to_owned(),
        };
        Some((index, ty))
    }

    /// The binary names that the `loaded` and `initialized` of a directive ask about, in order.
    pub fn asked_classes(&self, span: Span) -> impl Iterator<Item = String> {
        self.within(span, QUERY).filter_map(|call| match call.before? {
            Op::Push(Constant::String(name))
                if matches!(&*call.method.name, "loaded" | "initialized") =>
            {
                Some(String::from_utf16_lossy(name))
            }
            _ => None,
        })
    }

    /// The type and name of each local that the `thread` block at `span` uses.
    pub fn captured(&self, span: Span) -> Option<Vec<(String, String)>> {
        let start = self.within(span, DIRECTIVES).find(|call| &*call.method.name == "thread")?;
        let body = start.after.iter().find_map(|instruction| match &instruction.op {
            Op::Invoke(_, method) => start.class.method(&method.name, &method.descriptor),
            _ => None,
        })?;
        let slots = descriptor::parameter_slots(&body.descriptor);
        let parameters =
            body.code.as_ref()?.locals.iter().filter(|it| it.slot < slots && &*it.name != "this");
        Some(parameters.map(|it| (self.source_type(&it.descriptor), it.name.to_string())).collect())
    }

    /// Whether the method around the `thread` block at `span` changes a local of this name.
    pub fn is_reassigned(&self, span: Span, name: &str) -> bool {
        let start = self.within(span, DIRECTIVES).find(|call| &*call.method.name == "thread");
        start.is_some_and(|Call { code, .. }| {
            code.locals.iter().filter(|local| &*local.name == name).any(|local| {
                let live = &code.instructions[local.live.start as usize..local.live.end as usize];
                live.iter().any(|it| {
                    matches!(it.op, Op::Store(_, slot) | Op::Increment(slot, _) if slot == local.slot)
                })
            })
        })
    }

    fn source_type(&self, descriptor: &str) -> String {
        if let Some(element) = descriptor.strip_prefix('[') {
            return self.source_type(element) + "[]";
        }
        if let Some(primitive) = Element::of(descriptor).and_then(Element::keyword) {
            return primitive.to_owned();
        }
        let name = &descriptor[1..descriptor.len() - 1];
        match self.program.class(name).map(|class| (class, &class.nesting)) {
            Some((class, Nesting::Local { .. })) => class.simple_name.to_string(),
            Some((_, Nesting::Anonymous { .. })) => "Object".to_owned(),
            _ => name.replace(['/', '$'], "."),
        }
    }
}
