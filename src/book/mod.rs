//! The mdBook preprocessor: each spec in a chapter becomes its listing with its figures, or an
//! exercise.
//!
//! This module knows Markdown and mdBook's protocol. It takes all its markup from
//! [`exercise`](crate::exercise), and writes no file.

mod blocks;
mod show;

use std::io::Read;
use std::path::Path;

use mdbook_preprocessor::book::Chapter;

use crate::diagnostic::{Diagnostic, FileId, Sources, Span};
use crate::exercise::formats::html;
use crate::lesson::{Failure, Folders, Loader, Rejection, workers};
use crate::machine;
use crate::render::words::Language;
use crate::settings::Complaint;
use blocks::{Block, Spec};

pub struct Processed {
    /// The book, for mdBook. Of no use if anything failed.
    pub json: String,
    pub failures: Vec<Failure>,
}

/// Reads what mdBook sends a preprocessor.
pub fn preprocess(input: impl Read, machine: &machine::Options) -> Result<Processed, Complaint> {
    let (context, mut book) = mdbook_preprocessor::parse_input(input)
        .map_err(|error| misuse(&format!("the input isn't a book from mdBook 0.5: {error:#}")))?;
    let root = Folders::absolute(&context.root);
    let language = language(context.config.book.language.as_deref().unwrap_or_default());
    let writer = Writer { loader: Loader::default(), root: &root, language, machine };
    let mut failures = Vec::new();
    book.for_each_chapter_mut(|chapter: &mut Chapter| {
        if let Some(name) = &chapter.source_path {
            let path = root.join(&context.config.book.src).join(name);
            chapter.content = writer.chapter(&path, &chapter.content, &mut failures);
        }
    });
    let json = serde_json::to_string(&book).map_err(|error| misuse(&error.to_string()))?;
    Ok(Processed { json, failures })
}

pub fn misuse(message: &str) -> Complaint {
    Complaint::new(message)
        .hint("in book.toml, put `command = \"jmem mdbook\"` under `[preprocessor.jmem]`")
}

fn language(tag: &str) -> Language {
    match &*tag.to_ascii_lowercase().replace('_', "-") {
        "zh-tw" | "zh-hk" | "zh-hant" | "zh-hant-tw" => Language::TraditionalChinese,
        tag if tag.starts_with("zh") => Language::SimplifiedChinese,
        _ => Language::English,
    }
}

struct Writer<'a> {
    loader: Loader,
    root: &'a Path,
    language: Language,
    machine: &'a machine::Options,
}

impl Writer<'_> {
    fn chapter(&self, path: &Path, markdown: &str, failures: &mut Vec<Failure>) -> String {
        let blocks = blocks::find(markdown);
        let shown = workers::map(&blocks, |block| self.block(path, block));
        let (mut written, mut next) = (String::new(), 0);
        for (block, shown) in blocks.iter().zip(shown) {
            match shown {
                Ok(markup) => {
                    written += &markdown[next..block.range.start];
                    written += &block.replacement(markdown, &markup);
                    next = block.range.end;
                }
                Err(failure) => {
                    let name = Folders::relative(path, self.root);
                    let rejection = place_in_chapter(failure.rejection, block, name, markdown);
                    failures.push(Failure { rejection, ..failure });
                }
            }
        }
        written += &markdown[next..];
        if !blocks.is_empty() {
            written += &format!(
                "\n\n<style>\n{}</style>\n\n<script>\n{}</script>\n",
                html::STYLE,
                html::SCRIPT
            );
        }
        written
    }

    fn block(&self, chapter: &Path, block: &Block) -> Result<String, Failure> {
        let style = block.style.clone().map_err(Rejection::from)?;
        let lesson = match &block.spec {
            Spec::Inline(text) => {
                self.loader.open_text_from(self.root, &chapter.with_file_name("Main.jmem"), text)
            }
            Spec::File(name) => self
                .loader
                .open_from(self.root, &[Folders::absolute(&chapter.with_file_name(name))]),
        };
        show::block(&lesson?, style, self.language, self.machine)
    }
}

/// Moves what points into an inline spec to its line of the chapter. All else gains a pointer
/// to the block.
fn place_in_chapter(failed: Rejection, block: &Block, name: String, markdown: &str) -> Rejection {
    let Rejection { mut sources, diagnostics } = failed;
    let chapter = sources.add(name, markdown.to_owned());
    let opening = sources[chapter].line(block.range.start as u32);
    let whole = Span::new(chapter, block.range.start..sources[chapter].line_range(opening).end);
    let is_inline = |span: &Span| {
        matches!(block.spec, Spec::Inline(_))
            && sources.get(span.file).is_some_and(|it| it.name().ends_with("Main.jmem"))
    };
    let moved =
        |span: Span| if is_inline(&span) { shift(span, &sources, chapter, opening) } else { span };
    let place = |old: &Diagnostic| {
        let mut new = Diagnostic::error(old.span.map_or(whole, moved), &old.message);
        new = old.label.iter().fold(new, Diagnostic::label);
        new = old.hint.iter().fold(new, Diagnostic::hint);
        new = old.related.iter().fold(new, |new, (span, label)| new.related(moved(*span), label));
        let is_elsewhere = old.span.is_some_and(|span| !is_inline(&span));
        if is_elsewhere {
            new.related(whole, format!("in the book at {}:{opening}", sources[chapter].name()))
        } else {
            new
        }
    };
    let diagnostics = diagnostics.iter().map(place).collect();
    Rejection { sources, diagnostics }
}

/// A block's lines may be indented or quoted in the chapter, so columns count from the right.
fn shift(span: Span, sources: &Sources, chapter: FileId, opening: u32) -> Span {
    let offset = |at: u32| {
        let line = sources[span.file].line(at);
        let from_end = sources[span.file].line_range(line).end.saturating_sub(at as usize);
        let range = sources[chapter].line_range(opening + line);
        range.end.saturating_sub(from_end).max(range.start)
    };
    Span::new(chapter, offset(span.start)..offset(span.end))
}
