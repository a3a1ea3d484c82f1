//! The top level of a file.

use std::rc::Rc;

use super::{Builder, Built};
use crate::diagnostic::Span;
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{Dialect, Import, ImportKind, Member, Unit};

impl Builder {
    pub fn unit(&mut self, file: Node, dialect: Dialect, span: Span) -> Built<Unit> {
        let mut unit = Unit {
            file: span.file,
            dialect,
            span,
            package: None,
            imports: Vec::new(),
            classes: Vec::new(),
            members: Vec::new(),
            statements: Vec::new(),
            directives: Vec::new(),
        };
        let only_fields = dialect == Dialect::Java || is_compact_file(file);
        for item in file.children() {
            match item.rule() {
                Rule::package => unit.package = Some(self.path(item.get(Rule::path)?)),
                Rule::import => self.import(item, &mut unit)?,
                Rule::member => match self.member(item, None)? {
                    Member::Class(class) => unit.classes.push(class),
                    Member::Initializer(block) if dialect == Dialect::Java => {
                        return self.stop_outside_method(block.span);
                    }
                    member => unit.members.push(member),
                },
                Rule::statement => match item.find(Rule::local_variables) {
                    Some(variables) if only_fields || has_field_modifier(variables) => {
                        let fields = self.fields(variables, item.span())?;
                        unit.members.push(Member::Field(Rc::new(fields)));
                    }
                    _ if dialect == Dialect::Spec => unit.statements.push(self.statement(item)?),
                    _ => return self.stop_outside_method(item.span()),
                },
                _ => {}
            }
        }
        unit.directives = std::mem::take(&mut self.directives);
        unit.directives.sort_by_key(|(span, _)| *span);
        Ok(unit)
    }

    fn import(&mut self, node: Node, unit: &mut Unit) -> Built<()> {
        let path = self.path(node.get(Rule::path)?);
        let kind = match (node.has(Rule::STATIC), node.has(Rule::everything)) {
            _ if node.has(Rule::MODULE) => ImportKind::Module,
            (false, false) => ImportKind::Type,
            (false, true) => ImportKind::AllTypes,
            (true, false) => ImportKind::Static,
            (true, true) => ImportKind::AllStatic,
        };
        if path.0.len() == 1 && matches!(kind, ImportKind::Type | ImportKind::Static) {
            let hint = "write the package too, as in `import java.util.List;`";
            self.error(path.span(), "an import needs a full name", hint);
        }
        // A spec is often several listings pasted one after another.
        if unit.dialect == Dialect::Java && !(unit.classes.is_empty() && unit.members.is_empty()) {
            let hint = "move it to the top of the file";
            self.error(node.span(), "an import can't follow a declaration", hint);
        }
        unit.imports.push(Import { kind, path, span: node.span() });
        Ok(())
    }

    fn stop_outside_method<T>(&mut self, span: Span) -> Built<T> {
        let hint =
            "move it into `main`, or name the file `.jmem`, where statements may stand alone";
        self.error(span, "this statement is outside every method", hint);
        Err(super::Stop)
    }
}

/// Whether the top level has a `main` method, and no statement that is not a declaration.
fn is_compact_file(file: Node) -> bool {
    let methods = file.all(Rule::member).filter_map(|member| member.find(Rule::method));
    methods.filter_map(|method| method.find(Rule::identifier)).any(|name| name.text() == "main")
        && file.all(Rule::statement).all(|statement| statement.has(Rule::local_variables))
}

fn has_field_modifier(variables: Node) -> bool {
    let modifiers = variables.find(Rule::modifiers);
    modifiers.is_some_and(|it| it.all(Rule::modifier).any(|word| word.text() != "final"))
}
