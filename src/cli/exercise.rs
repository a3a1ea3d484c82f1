//! `jmem exercise` and `jmem mdbook`.

use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use clap::{Args, Subcommand, ValueEnum};

use super::options::{Budget, Input};
use super::{Outcome, terminal};
use crate::book;
use crate::exercise::{self, formats};
use crate::files::Folder;
use crate::harness::discover;
use crate::harness::reporters::console;
use crate::lesson::{Failure, Loader, Rejection, Status, workers};
use crate::render::words::Language;
use crate::settings::{Complaint, Cover};

#[derive(Args)]
pub struct Exercise {
    /// Specs or Java files, or folders of specs; together they make one paper
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The folder for the worksheets and answer keys
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Md)]
    format: Format,
    /// Make this many papers, no two alike, from the specs' params
    #[arg(long, value_name = "N", default_value = "1",
          value_parser = clap::value_parser!(u16).range(1..=1000).map(usize::from))]
    variants: usize,
    /// Pick other variants; the same seed gives the same papers
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Add figures to fill in to the worksheet
    #[arg(long)]
    blank_figures: bool,
    /// Make multiple choice of each question that wrong choices can be found for
    #[arg(long)]
    choices: bool,
    /// The paper's title, in place of that of the `paper` key
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What a worksheet says before its first exercise
    #[arg(long, value_name = "TEXT")]
    instructions: Option<String>,
    /// Keep the answers out of HTML worksheets, which then don't mark themselves
    #[arg(long)]
    exam: bool,
    /// The language of all but the authors' own words: en, zh-CN or zh-TW
    #[arg(long, value_name = "LANG", default_value = "en", value_parser = str::parse::<Language>)]
    lang: Language,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Markdown, with figures in SVG files
    Md,
    /// A page that marks itself
    Html,
    Latex,
    /// Moodle XML, with the answers in it
    Moodle,
}

impl Exercise {
    pub fn run(&self, flags: Vec<String>) -> Outcome {
        let mut request = self.input.request(flags);
        request.keys.seed = self.seed;
        let loader = Loader::new(request);
        let (mut specs, mut status) = (Vec::new(), Status::Fine);
        let (title, instructions) = (self.title.clone(), self.instructions.clone());
        let mut cover = Cover { title, instructions, exam: self.exam.then_some(true) };
        for made in workers::map(&self.files()?, |file| self.variants_of(&loader, file)) {
            match made {
                Ok((variants, its_cover)) => {
                    specs.push(variants);
                    cover = cover.over(its_cover);
                }
                Err(failure) => {
                    terminal::reject(&failure.rejection);
                    status = status.max(failure.status);
                }
            }
        }
        if status == Status::Fine {
            self.write(&exercise::deal(&specs, self.variants)?, &cover)?;
        }
        Ok(status)
    }

    /// In the order given, which is the paper's.
    fn files(&self) -> Result<Vec<PathBuf>, Complaint> {
        let mut files = indexmap::IndexSet::new();
        for path in &self.paths {
            files.extend(discover::files(std::slice::from_ref(path), &[".jmem"])?);
        }
        let none = || Complaint::new("there is no spec").hint("a spec's name ends in `.jmem`");
        (!files.is_empty()).then(|| Vec::from_iter(files)).ok_or_else(none)
    }

    fn variants_of(
        &self,
        loader: &Loader,
        file: &Path,
    ) -> Result<(Vec<exercise::Exercise>, Cover), Failure> {
        let lesson = loader.open(&[file.into()])?;
        let release = self.input.one_release(&lesson).map_err(Rejection::from)?;
        let options = exercise::Options {
            language: self.lang,
            blank_figures: self.blank_figures,
            choices: self.choices,
        };
        let variants =
            exercise::variants(&lesson, release, self.variants, &options, &self.budget.options())?;
        Ok((variants, lesson.front.paper.clone()))
    }

    fn write(&self, papers: &[exercise::Paper], cover: &Cover) -> Result<(), Complaint> {
        let format = match self.format {
            Format::Md => formats::Format::Markdown,
            Format::Html => formats::Format::Html,
            Format::Latex => formats::Format::Latex,
            Format::Moodle => formats::Format::Moodle,
        };
        let files = formats::files(papers, cover, format, self.lang);
        let mut out = Folder::new(&self.output);
        files.iter().try_for_each(|(name, text)| out.add(name, text))?;
        out.finish(terminal::tell_kept)?;
        for (name, _) in files.iter().filter(|(name, _)| !name.ends_with(".svg")) {
            terminal::print(&console::done("wrote", &self.output.join(name)));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Mdbook {
    #[command(subcommand)]
    query: Option<MdbookQuery>,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Subcommand)]
enum MdbookQuery {
    /// Tell mdBook that a renderer is supported, as every one is
    Supports { renderer: String },
}

impl Mdbook {
    pub fn run(&self) -> Outcome {
        if self.query.is_some() {
            return Ok(Status::Fine);
        }
        let input = std::io::stdin().lock();
        if std::io::IsTerminal::is_terminal(&input) {
            return Err(book::misuse("mdBook runs this command, and gives it the book").into());
        }
        let processed = book::preprocess(input, &self.budget.options())?;
        for failure in &processed.failures {
            terminal::reject(&failure.rejection);
        }
        let status = processed.failures.iter().map(|it| it.status).max().unwrap_or_default();
        if status == Status::Fine {
            write_figures(&processed)?;
            terminal::write(processed.json.as_bytes());
        }
        Ok(status)
    }
}

/// Only those that have changed, since `mdbook serve` builds again after every write to a book.
fn write_figures(book: &book::Processed) -> Result<(), Complaint> {
    let is_there = |name, svg: &String| {
        std::fs::read(book.folder.join(name)).is_ok_and(|it| it == svg.as_bytes())
    };
    let changed: Vec<_> = book.figures.iter().filter(|(name, svg)| !is_there(name, svg)).collect();
    if changed.is_empty() {
        return Ok(());
    }
    let mut out = Folder::new(&book.folder);
    changed.iter().try_for_each(|(name, svg)| out.add(name, svg))?;
    // Standard output is mdBook's.
    out.finish(|kept| eprint!("{}", console::done("kept", kept)))
}
