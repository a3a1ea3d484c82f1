//! Text to tree, with spans. The only user of pest.
//!
//! Text is [translated](translate) as Java prescribes, [matched](nodes) against the grammar in
//! `grammar/`, and [built](build) into a [`tree`]. This module knows nothing of what names mean, of
//! types, or of releases.

mod build;
mod explain;
pub mod limits;
mod nodes;
pub mod packed;
mod pasted;
pub(crate) mod scan;
mod stray;
mod translate;
pub mod tree;

pub use stray::is_invisible;
pub use tree::Dialect;

use crate::diagnostic::{Diagnostic, FileId, Sources, Span};
use build::{Builder, Built};
use nodes::{Node, Nodes, Rule};
use translate::Translation;

/// How many syntax errors one run reports, each of which costs a parse of the file.
const MOST_ERRORS: usize = 10;

/// Parses a file from the byte `start`, which is where its front matter ends.
pub fn parse(
    sources: &Sources,
    file: FileId,
    start: usize,
    dialect: Dialect,
) -> Result<tree::Unit, Vec<Diagnostic>> {
    let length = sources[file].text().len();
    limits::check_size(file, length).map_err(|error| vec![error])?;
    let span = Span::new(file, start..length);
    unit(sources, span, dialect).map_err(|errors| {
        let first_line = |errors: &[Diagnostic], sources: &Sources| {
            errors.iter().filter_map(|it| it.span).map(|it| sources.line(it)).min()
        };
        let reads_further = |suspect: &pasted::Suspect| {
            let mut mended = Sources::new();
            let text = [&sources[file].text()[..start], &suspect.mended].concat();
            let range = start..text.len();
            let span = Span::new(mended.add("", text), range);
            let left = unit(&mended, span, dialect).err();
            left.is_none_or(|left| first_line(&left, &mended) > first_line(&errors, sources))
        };
        let cause = pasted::suspects(sources.text(span), span).find(reads_further);
        cause.map_or(errors, |it| vec![it.diagnostic])
    })
}

fn unit(sources: &Sources, span: Span, dialect: Dialect) -> Result<tree::Unit, Vec<Diagnostic>> {
    let rule = match dialect {
        Dialect::Java => Rule::java_file,
        Dialect::Spec => Rule::spec_file,
    };
    let text = Translation::new(sources, span)?;
    read(sources, text, rule, |builder, root| builder.unit(root, dialect, span))
}

/// The words, literals and single symbols of a unit, for tools that rewrite its text.
pub fn tokens(sources: &Sources, unit: &tree::Unit) -> Vec<Span> {
    tokens_in(sources, unit.span)
}

/// An expression as it is written, but with one space for each line end or comment.
pub fn on_one_line(sources: &Sources, expression: Span) -> String {
    let (mut line, mut end) = (String::new(), None);
    for token in tokens_in(sources, expression) {
        line += if end.is_some_and(|end| end < token.start) { " " } else { "" };
        line += sources.text(token);
        end = Some(token.end);
    }
    line
}

fn tokens_in(sources: &Sources, span: Span) -> Vec<Span> {
    let Ok(text) = Translation::new(sources, span) else { return Vec::new() };
    let bytes = text.text().as_bytes();
    let mut at = 0;
    let next = || {
        let start = at + bytes[at..].iter().position(|&byte| byte != b' ')?;
        at = scan::token_end(bytes, start);
        Some(text.span(start..at))
    };
    std::iter::from_fn(next).collect()
}

/// Matches `text` against `rule` and builds the result.
fn read<T>(
    sources: &Sources,
    mut text: Translation,
    rule: Rule,
    build: impl Fn(&mut Builder, Node) -> Built<T>,
) -> Result<T, Vec<Diagnostic>> {
    let mut mended = Vec::new();
    loop {
        let nodes = Nodes::new(&text, rule).map_err(|error| vec![error])?;
        let missing = nodes.first_error().map(|node| explain::missing(node, sources));
        if let Some(missing) = &missing
            && let Some(at) = missing.semicolon_fits_at
            && mended.len() + 1 < MOST_ERRORS
        {
            mended.push(missing.diagnostic.clone());
            text.insert_semicolon(at);
            continue;
        }

        let mut builder = Builder::default();
        let built = build(&mut builder, nodes.root());
        let mut errors = builder.into_errors();
        mended.extend(missing.map(|it| it.diagnostic));
        // What the builder says of a line with a hole in it is only a consequence of the hole.
        let line = |error: &Diagnostic| error.span.map(|span| sources.line(span));
        errors.retain(|error| mended.iter().all(|hole| line(hole) != line(error)));
        errors.append(&mut mended);
        errors.sort_by_key(|error| error.span);
        return match built {
            Ok(tree) if errors.is_empty() => Ok(tree),
            _ => Err(errors),
        };
    }
}
