//! The source files and the methods that the steps pass through.

use indexmap::IndexSet;
use serde::Serialize;

use crate::diagnostic::{FileId, Sources};
use crate::program::{self, Instruction, Program};
use crate::render::{ops, printable};
use crate::report::trace::OpPlace;

/// The rest of a longer line is cut off.
const LONGEST_LINE: usize = 400;

#[derive(Serialize)]
pub struct File {
    pub name: String,
    lines: Vec<String>,
}

#[derive(Serialize)]
pub struct Method {
    name: String,
    file: usize,
    /// Each op's offset, which a directive lacks, its text and its line.
    ops: Vec<(Option<u32>, String, u32)>,
}

pub struct Code<'a> {
    program: &'a Program,
    sources: &'a Sources,
    /// By the indices of the class and of its method.
    methods: IndexSet<(usize, usize)>,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program, sources: &'a Sources) -> Code<'a> {
        Code { program, sources, methods: IndexSet::new() }
    }

    /// The method's place among those on the page.
    pub fn include(&mut self, place: OpPlace) -> usize {
        self.methods.insert_full((place.class, place.method)).0
    }

    pub fn instruction(&self, place: OpPlace) -> Option<&'a Instruction> {
        self.parts(place.class, place.method)?.2.instructions.get(place.instruction)
    }

    pub fn describe(&self, place: OpPlace) -> Option<String> {
        let (class, _, code) = self.parts(place.class, place.method)?;
        Some(shortened(&ops::describe(class, code, self.instruction(place)?)))
    }

    pub fn finish(self) -> (Vec<File>, Vec<Method>) {
        let mut files = IndexSet::<FileId>::new();
        let methods = self.methods.iter().filter_map(|&(class, method)| self.parts(class, method));
        let methods = methods.map(|(class, method, code)| {
            let op = |it: &Instruction| {
                let text = shortened(&ops::describe(class, code, it));
                ((it.size > 0).then_some(it.offset), text, it.line)
            };
            let file = code.instructions.first().map(|it| it.span.file).unwrap_or_default();
            Method {
                name: format!("{}.{}", class.binary_name(), method.name),
                file: files.insert_full(file).0,
                ops: code.instructions.iter().map(op).collect(),
            }
        });
        let methods = methods.collect();
        (files.into_iter().map(|file| self.file(file)).collect(), methods)
    }

    fn file(&self, id: FileId) -> File {
        let source = &self.sources[id];
        let line = |number| shortened(&source.text()[source.line_range(number)]);
        let mut lines: Vec<_> = (1..=source.line_count()).map(line).collect();
        lines.pop_if(|last| last.is_empty());
        let name = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        File { name: printable(name).into_owned(), lines }
    }

    fn parts(
        &self,
        class: usize,
        method: usize,
    ) -> Option<(&'a program::Class, &'a program::Method, &'a program::Code)> {
        let class = self.program.classes.get(class)?;
        let method = class.methods.get(method)?;
        Some((class, method, method.code.as_ref()?))
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}
