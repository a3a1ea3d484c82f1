//! The listing of a program's ops, laid out as `javap -c -p` does.

mod heading;
mod signature;

use indexmap::IndexSet;

use crate::program::{
    Class, Code, Constant, Directive, Instruction, Invoke, Linkage, Op, PoolEntry, Program, Switch,
    Target, decimal, descriptor,
};
use crate::settings::Release;

/// Every class, with the code of each of its methods. Directives that only look take no offset,
/// and aren't listed.
pub fn listing(program: &Program) -> String {
    program.classes.iter().flat_map(|class| class_lines(class)).map(|line| line + "\n").collect()
}

/// One op on one line, without its offset: `getfield A.x:I`, or `ifeq 12`.
pub fn describe(class: &Class, code: &Code, instruction: &Instruction) -> String {
    let operand = match &instruction.op {
        Op::Directive(directive) => return escaped(&directive_text(directive)),
        Op::Switch(table) => cases(code, table)
            .map(|(key, to)| format!("{key}: {to}"))
            .collect::<Vec<_>>()
            .join(", "),
        Op::NewMultiArray(name, dimensions) => format!("{}, {dimensions}", quoted(name)),
        op => match symbol(class, instruction) {
            Some((_, text)) if matches!(op, Op::Push(Constant::String(_))) => format!("\"{text}\""),
            Some((_, text)) => text,
            None => immediate(code, instruction),
        },
    };
    format!("{} {operand}", instruction.mnemonic()).trim_end().to_owned()
}

fn class_lines(class: &Class) -> Vec<String> {
    let mut members: Vec<Vec<String>> = Vec::new();
    members.extend(class.fields.iter().map(|field| vec![format!("  {};", heading::field(field))]));
    let bootstraps = bootstraps(class);
    for method in class.methods.iter().filter(|method| !method.is_hidden()) {
        let mut lines = vec![format!("  {};", heading::method(class, method))];
        if let Some(code) = &method.code {
            lines.push("    Code:".into());
            let listed = code.instructions.iter().filter(|it| !matches!(it.op, Op::Directive(_)));
            lines.extend(listed.map(|it| instruction_lines(class, &bootstraps, code, it)));
            lines.extend(handler_lines(code));
        }
        members.push(lines);
    }
    let source = format!("Compiled from \"{}\"", escaped(&class.source_file));
    let head = [source, format!("{} {{", heading::class(class))];
    head.into_iter().chain(members.join(&String::new())).chain(["}".into()]).collect()
}

/// Call sites that link alike share a number.
fn bootstraps(class: &Class) -> IndexSet<&Linkage> {
    let linkages = class.pool.iter().filter_map(|(_, entry)| match entry {
        PoolEntry::Dynamic(site) => Some(&site.linkage),
        _ => None,
    });
    linkages.collect()
}

fn instruction_lines(
    class: &Class,
    bootstraps: &IndexSet<&Linkage>,
    code: &Code,
    instruction: &Instruction,
) -> String {
    let head = format!("{:>10}: {:<13}", instruction.offset, instruction.mnemonic());
    if let Op::Switch(table) = &instruction.op {
        return head + &switch_lines(code, table);
    }
    let Some((kind, mut text)) = symbol(class, instruction) else {
        return format!("{head} {}", immediate(code, instruction)).trim_end().to_owned();
    };
    let second = match &instruction.op {
        Op::Invoke(Invoke::Interface, _) => format!(",  {}", instruction.op.stack_effect().0),
        Op::NewMultiArray(_, dimensions) => format!(",  {dimensions}"),
        Op::InvokeDynamic(site) => {
            text = format!("#{}:{text}", bootstraps.get_index_of(&site.linkage).unwrap_or(0));
            ",  0".into()
        }
        _ => String::new(),
    };
    let operand = format!("#{}{second}", instruction.pool_index);
    format!("{head} {operand:<19} // {kind} {text}").trim_end().to_owned()
}

fn offset(code: &Code, target: Target) -> u32 {
    code.instructions.get(target as usize).map_or(code.length, |it| it.offset)
}

fn cases(code: &Code, table: &Switch) -> impl Iterator<Item = (String, u32)> {
    let keyed = table.cases.iter().map(|(key, target)| (key.to_string(), *target));
    keyed.chain([("default".into(), table.default)]).map(|(key, to)| (key, offset(code, to)))
}

fn switch_lines(code: &Code, table: &Switch) -> String {
    let summary = match table.cases.first().zip(table.cases.last()) {
        Some(((low, _), (high, _))) if table.is_table => format!("{low} to {high}"),
        _ => table.cases.len().to_string(),
    };
    let lines: String = cases(code, table).map(|(key, to)| format!("{key:>24}: {to}\n")).collect();
    format!(" {{ // {summary}\n{lines}{:>13}", "}")
}

fn handler_lines(code: &Code) -> Vec<String> {
    if code.handlers.is_empty() {
        return Vec::new();
    }
    let rows = code.handlers.iter().map(|handler| {
        let [from, to, target] =
            [handler.covers.start, handler.covers.end, handler.target].map(|it| offset(code, it));
        let caught = handler.catches.as_ref().map_or("any".into(), |name| format!("Class {name}"));
        format!("{from:>14}{to:>6}{target:>6}   {caught}")
    });
    ["      Exception table:".into(), "         from    to  target type".into()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// An operand that the instruction itself holds.
fn immediate(code: &Code, instruction: &Instruction) -> String {
    match instruction.op {
        _ if instruction.size == 1 => String::new(),
        Op::Push(Constant::Int(value)) => value.to_string(),
        Op::Load(_, slot) | Op::Store(_, slot) => slot.to_string(),
        Op::Increment(slot, amount) => format!("{slot}, {amount}"),
        Op::NewArray(element) => element.keyword().unwrap_or_default().into(),
        ref op => op.target().map(|target| offset(code, target).to_string()).unwrap_or_default(),
    }
}

/// The kind and the text of an operand that the constant pool holds.
fn symbol(class: &Class, instruction: &Instruction) -> Option<(&'static str, String)> {
    let member = |owner: &str, name: &str, descriptor: &str| {
        let owner = if *class.name == *owner { String::new() } else { quoted(owner) + "." };
        format!("{owner}{}:{descriptor}", quoted(name))
    };
    Some(match &instruction.op {
        Op::Push(constant) if !constant.is_immediate() => literal(constant),
        Op::GetStatic(field) | Op::PutStatic(field) | Op::GetField(field) | Op::PutField(field) => {
            ("Field", member(&field.class, &field.name, &field.descriptor))
        }
        Op::Invoke(_, method) => {
            let kind = if method.on_interface { "InterfaceMethod" } else { "Method" };
            (kind, member(&method.class, &method.name, &method.descriptor))
        }
        Op::InvokeDynamic(site) => ("InvokeDynamic", format!("{}:{}", site.name, site.descriptor)),
        Op::New(name) | Op::NewReferenceArray(name) | Op::NewMultiArray(name, _) => {
            ("class", quoted(name))
        }
        Op::CheckCast(name) | Op::InstanceOf(name) => ("class", quoted(name)),
        _ => return None,
    })
}

fn literal(constant: &Constant) -> (&'static str, String) {
    match constant {
        Constant::Int(value) => ("int", value.to_string()),
        Constant::Long(value) => ("long", format!("{value}l")),
        Constant::Float(value) => {
            ("float", format!("{}f", decimal::float_text(*value, Release::default())))
        }
        Constant::Double(value) => {
            ("double", format!("{}d", decimal::double_text(*value, Release::default())))
        }
        Constant::String(units) => ("String", escaped(&String::from_utf16_lossy(units))),
        Constant::Class(name) => ("class", quoted(descriptor::class_name(name))),
    }
}

/// Array types and `<init>` aren't Java names.
fn quoted(name: &str) -> String {
    if name.starts_with(['[', '<']) { format!("\"{name}\"") } else { name.to_owned() }
}

/// As in a Java string literal, which also keeps control characters from a terminal.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '\t' | '\n' | '\r' | '"' | '\'' | '\\' => character.escape_default().to_string(),
        '\u{8}' => "\\b".into(),
        '\u{c}' => "\\f".into(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn directive_text(directive: &Directive) -> String {
    match directive {
        Directive::Snapshot { .. } => "snapshot".into(),
        Directive::Expect { .. } => "expect".into(),
        Directive::Track { name, .. } => format!("track {name}"),
        Directive::Ask { .. } => "ask".into(),
    }
}
