//! Finds the specs in a chapter: `jmem` code blocks, and `{{#jmem PATH}}` references.

use std::ops::Range;

use mdbook_preprocessor::config::HtmlConfig;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::includes;
use crate::settings::Complaint;

pub struct Block {
    /// The Markdown that it stands for, without a final line end.
    pub range: Range<usize>,
    pub spec: Spec,
    pub style: Result<Style, Complaint>,
}

pub enum Spec {
    Inline(String),
    /// From the chapter's folder.
    File(String),
    /// The argument of an `{{#include}}` outside code. What it names may hold specs.
    Included(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// An exercise if the spec has an `ask`, or else a figure.
    Usual,
    Listing,
    Figure,
    Exercise,
}

const STYLES: [(&str, Style); 3] =
    [("listing", Style::Listing), ("figure", Style::Figure), ("exercise", Style::Exercise)];

/// Leaves a code block as it is.
const IGNORE: &str = "ignore";

impl Block {
    /// `blocks` of Markdown, inside whatever list, quotation or footnote this is in.
    pub fn replacement(&self, markdown: &str, blocks: &str) -> String {
        let before = markdown[..self.range.start].rsplit('\n').next().unwrap_or_default();
        let blank = |marks: &str| marks.replace(|c| !">\t".contains(c), " ");
        // A footnote's lines are indented by four, however long its name is.
        let margin = match before
            .split_once("[^")
            .and_then(|(outer, it)| Some((outer, it.split_once("]:")?.1)))
        {
            Some((outer, inner)) => format!("{}    {}", blank(outer), blank(inner.trim_start())),
            None => blank(before),
        };
        format!("{blocks}\n").replace('\n', &format!("\n{margin}"))
    }
}

/// Those that mdBook reads a chapter with.
pub fn options(config: &HtmlConfig) -> Options {
    let mut options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    options.set(Options::ENABLE_DEFINITION_LIST, config.definition_lists);
    options.set(Options::ENABLE_GFM, config.admonitions);
    options
}

pub fn find(markdown: &str, options: Options) -> Vec<Block> {
    if !markdown.contains("jmem") && !markdown.contains("#include") {
        return Vec::new();
    }
    let mut blocks: Vec<Block> = Vec::new();
    let mut events = Parser::new_ext(markdown, options).into_offset_iter();
    let mut starts_line = false;
    while let Some((event, range)) = events.next() {
        match &event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let texts = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                blocks.extend(fenced(markdown, range, kind, texts.collect()));
            }
            Event::Text(_) => {
                for (at, _) in markdown[range.clone()].match_indices('{') {
                    let start = range.start + at;
                    if blocks.last().is_none_or(|last| last.range.end <= start) {
                        blocks.extend(reference(markdown, start, starts_line && at == 0));
                    }
                }
            }
            _ => {}
        }
        starts_line = matches!(
            event,
            Event::SoftBreak
                | Event::HardBreak
                | Event::Rule
                | Event::Start(Tag::CodeBlock(_) | Tag::Paragraph | Tag::Item)
                | Event::Start(Tag::DefinitionListTitle | Tag::DefinitionListDefinition)
                | Event::End(TagEnd::List(_) | TagEnd::Heading(_) | TagEnd::BlockQuote(_))
        );
    }
    blocks
}

fn fenced(
    markdown: &str,
    range: Range<usize>,
    kind: &CodeBlockKind,
    text: String,
) -> Option<Block> {
    let CodeBlockKind::Fenced(info) = kind else { return None };
    let words: Vec<_> = info.split([',', ' ', '\t']).filter(|word| !word.is_empty()).collect();
    let (&"jmem", options) = words.split_first()? else { return None };
    let range = range.start..range.start + markdown[range].trim_end().len();
    (!options.contains(&IGNORE)).then(|| Block {
        range,
        spec: Spec::Inline(text),
        style: style(options),
    })
}

/// A reference has its line to itself, but for the marks of what it is in.
fn reference(markdown: &str, start: usize, starts_line: bool) -> Option<Block> {
    if markdown[..start].ends_with('\\') {
        return None;
    }
    if let Some((argument, length)) = includes::opening(&markdown[start..]) {
        let spec = Spec::Included(argument.into());
        return Some(Block { range: start..start + length, spec, style: Ok(Style::Usual) });
    }
    let line = markdown[start..].strip_prefix("{{#jmem ")?.lines().next()?;
    let (inside, after) = line.split_once("}}")?;
    let (range, inside) = (start..start + "{{#jmem }}".len() + inside.len(), inside.trim());
    if !starts_line || !after.trim().is_empty() {
        let complaint = Complaint::new("a reference to a spec needs a line of its own")
            .hint("to show it as text, put a backslash before it");
        return Some(Block { range, spec: Spec::File(inside.into()), style: Err(complaint) });
    }
    // A path may have spaces in it, but ends as a source file does.
    let (path, options) = match inside.rsplit_once(' ') {
        Some((path, option)) if !option.contains('.') => (path.trim_end(), vec![option]),
        _ => (inside, Vec::new()),
    };
    Some(Block { range, spec: Spec::File(path.into()), style: style(&options) })
}

fn style(options: &[&str]) -> Result<Style, Complaint> {
    options.iter().try_fold(Style::Usual, |_, option| {
        let named = STYLES.iter().find(|(name, _)| name == option).map(|(_, style)| *style);
        named.ok_or_else(|| Complaint::unknown("option", option, STYLES.map(|(name, _)| name)))
    })
}
