//! The mdBook preprocessor: each spec in a chapter becomes its listing with its figures, or an
//! exercise.
//!
//! This module knows Markdown and mdBook's protocol. It takes all its markup from
//! [`exercise`](crate::exercise), and writes no file.
//!
//! | Module | Job |
//! | --- | --- |
//! | `blocks`, `includes` | Where the specs are |
//! | `show`, `playground` | What is shown of one |
//! | `markup` | That as HTML, or as plain Markdown for other renderers |

mod blocks;
mod includes;
mod markup;
mod playground;
mod show;

use std::io::Read;
use std::path::{Path, PathBuf};

use mdbook_preprocessor::PreprocessorContext;
use mdbook_preprocessor::book::{Book, Chapter};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, FileId, Source, Sources, Span};
use crate::exercise::formats::{File, html};
use crate::lesson::{Failure, Folders, Loader, Rejection, workers};
use crate::machine;
use crate::render::words::Language;
use crate::settings::Complaint;
use blocks::{Block, Spec};

/// Among the book's sources: the figures that other renderers than HTML need as files.
const FIGURES: &str = "jmem-figures";

pub struct Processed {
    /// The book, for mdBook. Of no use if anything failed.
    pub json: String,
    pub failures: Vec<Failure>,
    /// The folder for `figures`.
    pub folder: PathBuf,
    pub figures: Vec<File>,
}

/// Reads what mdBook sends a preprocessor.
pub fn preprocess(input: impl Read, machine: &machine::Options) -> Result<Processed, Complaint> {
    let (context, mut book) = read(input)?;
    let (root, config) = (Folders::absolute(&context.root), &context.config);
    let source = root.join(&config.book.src);
    let after: Option<Vec<String>> = config.get("preprocessor.jmem.after").ok().flatten();
    let writer = Writer {
        loader: Loader { stays_textbook: true, ..Loader::default() },
        root: &root,
        language: language(config.book.language.as_deref().unwrap_or_default()),
        machine,
        options: blocks::options(&config.html_config().unwrap_or_default()),
        is_html: context.renderer == "html",
        links_follow: config.build.use_default_preprocessors
            && !after.unwrap_or_default().contains(&"links".into()),
        playground: playground::address(config)?,
    };
    let mut made = Made::default();
    book.for_each_chapter_mut(|chapter: &mut Chapter| {
        if let Some(name) = &chapter.source_path {
            let specs_before = made.specs;
            let page =
                Page { chapter: name, file: &source.join(name), depth: 0, first: specs_before };
            chapter.content = writer.markdown(&page, &chapter.content, &mut made);
            if writer.is_html && made.specs > specs_before {
                let (style, script) = (html::STYLE, html::SCRIPT);
                chapter.content +=
                    &format!("\n\n<style>\n{style}</style>\n\n<script>\n{script}</script>\n");
            }
        }
    });
    let json = serde_json::to_string(&book).map_err(|error| misuse(&error.to_string()))?;
    // `mdbook test` only runs Rust code.
    made.figures.retain(|_| context.renderer != "test");
    Ok(Processed {
        json,
        failures: made.failures,
        folder: source.join(FIGURES),
        figures: made.figures,
    })
}

fn read(input: impl Read) -> Result<(PreprocessorContext, Book), Complaint> {
    let unreadable = |error| misuse(&format!("the input isn't a book from mdBook 0.5: {error}"));
    let input: Value = serde_json::from_reader(input).map_err(unreadable)?;
    let version = input[0]["mdbook_version"].as_str().unwrap_or_default();
    if ["0.1.", "0.2.", "0.3.", "0.4."].iter().any(|old| version.starts_with(old)) {
        let message = format!("jmem needs mdBook 0.5, and this is mdBook {version}");
        return Err(Complaint::new(message)
            .hint("get it from https://github.com/rust-lang/mdBook/releases"));
    }
    serde_json::from_value(input).map_err(unreadable)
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
    options: pulldown_cmark::Options,
    is_html: bool,
    /// Whether mdBook expands `{{#include}}` and the like after jmem has run.
    links_follow: bool,
    playground: Option<String>,
}

/// A chapter, or a file that one includes.
struct Page<'a> {
    /// From the folder of the book's sources.
    chapter: &'a Path,
    file: &'a Path,
    /// How many includes lead here.
    depth: usize,
    /// How many specs the chapters before have.
    first: usize,
}

#[derive(Default)]
struct Made {
    specs: usize,
    failures: Vec<Failure>,
    figures: Vec<File>,
}

impl Writer<'_> {
    fn markdown(&self, page: &Page, markdown: &str, made: &mut Made) -> String {
        let blocks = blocks::find(markdown, self.options);
        let shown = workers::map(&blocks, |block| self.parts(page, block));
        let (mut written, mut next) = (String::new(), 0);
        for (block, shown) in blocks.iter().zip(shown) {
            let replacement = match (shown, &block.spec) {
                (_, Spec::Included(argument)) => self.included(page, argument, made),
                (Ok(parts), _) => {
                    Some(block.replacement(markdown, &self.markup(page, &parts, made)))
                }
                (Err(failure), _) => {
                    let name = Folders::relative(page.file, self.root);
                    let rejection = place_in_chapter(failure.rejection, block, name, markdown);
                    made.failures.push(Failure { rejection, ..failure });
                    None
                }
            };
            if let Some(replacement) = replacement {
                written += &(markdown[next..block.range.start].to_owned() + &replacement);
                next = block.range.end;
            }
        }
        written + &markdown[next..]
    }

    /// Nothing if there is no spec in it, since mdBook will then do as well.
    fn included(&self, page: &Page, argument: &str, made: &mut Made) -> Option<String> {
        let is_due = self.links_follow && page.depth < includes::DEEPEST;
        let (file, text) = includes::read(page.file, argument).filter(|_| is_due)?;
        let specs_before = made.specs;
        let text =
            self.markdown(&Page { file: &file, depth: page.depth + 1, ..*page }, &text, made);
        (made.specs > specs_before).then(|| includes::expand(&text, &file, page.depth + 1))
    }

    fn parts(&self, page: &Page, block: &Block) -> Result<Vec<show::Part>, Failure> {
        let style = block.style.clone().map_err(Rejection::from)?;
        let open = |path: &Path| self.loader.open_from(self.root, &[Folders::absolute(path)]);
        let lesson = match &block.spec {
            Spec::Inline(text) => match includes::only_spec(text) {
                Some(name) => open(&page.file.with_file_name(name)),
                None => {
                    let text = includes::in_spec(text, page.file).map_err(Rejection::from)?;
                    self.loader.open_text_from(
                        self.root,
                        &page.file.with_file_name("Main.jmem"),
                        &text,
                    )
                }
            },
            Spec::File(name) => open(&page.file.with_file_name(name)),
            Spec::Included(_) => return Ok(Vec::new()),
        }?;
        let link =
            self.playground.as_deref().and_then(|it| playground::link(it, &to_top(page), &lesson));
        show::block(&lesson, style, link, self.language, self.machine)
    }

    fn markup(&self, page: &Page, parts: &[show::Part], made: &mut Made) -> String {
        made.specs += 1;
        if self.is_html {
            return markup::html(parts, self.language);
        }
        let chapter = page.chapter.with_extension("").to_string_lossy().replace('\\', "/");
        let stem = format!("{}-{}", chapter.replace("../", "_/"), made.specs - page.first);
        let folder = format!("{}{FIGURES}", to_top(page));
        let (markdown, figures) = markup::plain(parts, &folder, &stem, self.language);
        made.figures.extend(figures);
        if self.links_follow { includes::escaped(&markdown) } else { markdown }
    }
}

/// The way from a chapter to the top of the book.
fn to_top(page: &Page) -> String {
    "../".repeat(page.chapter.components().filter(|it| it.as_os_str() != ".").count() - 1)
}

/// Moves what points into an inline spec to its line of the chapter. All else gains a pointer
/// to the block.
fn place_in_chapter(failed: Rejection, block: &Block, name: String, markdown: &str) -> Rejection {
    let Rejection { mut sources, diagnostics } = failed;
    let chapter = sources.add(name, markdown.to_owned());
    let opening = sources[chapter].line(block.range.start as u32);
    let whole = Span::new(chapter, block.range.start..sources[chapter].line_range(opening).end);
    let is_inline = |span: &Span| {
        // With an include in it, a spec's lines are no longer the chapter's.
        let is_it = |text: &str, it: &Source| {
            it.name().ends_with("Main.jmem") && it.text().lines().eq(text.lines())
        };
        matches!(&block.spec, Spec::Inline(text) if sources.get(span.file).is_some_and(|it| is_it(text, it)))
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
