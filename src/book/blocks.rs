//! Finds the specs in a chapter: `jmem` code blocks, and `{{#jmem PATH}}` references.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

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
    /// One line of HTML as a block of its own, inside whatever list or quotation this is in.
    pub fn replacement(&self, markdown: &str, markup: &str) -> String {
        let before = markdown[..self.range.start].rsplit('\n').next().unwrap_or_default();
        let margin: String =
            before.chars().map(|c| if ">\t".contains(c) { c } else { ' ' }).collect();
        format!("<div class=\"jmem\">{markup}</div>\n{margin}")
    }
}

pub fn find(markdown: &str) -> Vec<Block> {
    if !markdown.contains("jmem") {
        return Vec::new();
    }
    let mut blocks = Vec::new();
    let mut events = Parser::new(markdown).into_offset_iter();
    // Where the last text that was looked at ended.
    let mut seen = 0;
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let texts = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                blocks.extend(fenced(markdown, range, &kind, texts.collect()));
            }
            Event::Text(_) if range.start >= seen => {
                blocks.extend(reference(markdown, range.start));
                seen = blocks.last().map_or(0, |block| block.range.end);
            }
            _ => {}
        }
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

/// A reference has its line to itself, but for the marks of lists and quotations.
fn reference(markdown: &str, start: usize) -> Option<Block> {
    let opened = markdown[start..].strip_prefix("{{#jmem")?.lines().next()?.trim_end();
    let inside = opened.strip_suffix("}}").filter(|it| it.starts_with(' '))?.trim();
    let before = markdown[..start].rsplit('\n').next().unwrap_or_default();
    if !before.chars().all(|c| c.is_ascii_digit() || " \t>-+*.)".contains(c)) {
        return None;
    }
    // A path may have spaces in it, but ends as a source file does.
    let (path, options) = match inside.rsplit_once(' ') {
        Some((path, option)) if !option.contains('.') => (path.trim_end(), vec![option]),
        _ => (inside, Vec::new()),
    };
    let range = start..start + "{{#jmem".len() + opened.len();
    Some(Block { range, spec: Spec::File(path.into()), style: style(&options) })
}

fn style(options: &[&str]) -> Result<Style, Complaint> {
    options.iter().try_fold(Style::Usual, |_, option| {
        let named = STYLES.iter().find(|(name, _)| name == option).map(|(_, style)| *style);
        named.ok_or_else(|| Complaint::unknown("option", option, STYLES.map(|(name, _)| name)))
    })
}
