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
use crate::settings::Complaint;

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
        for made in workers::map(&self.files()?, |file| self.variants_of(&loader, file)) {
            match made {
                Ok(variants) => specs.push(variants),
                Err(failure) => {
                    terminal::reject(&failure.rejection);
                    status = status.max(failure.status);
                }
            }
        }
        if status == Status::Fine {
            self.write(&exercise::deal(&specs, self.variants)?)?;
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
    ) -> Result<Vec<exercise::Exercise>, Failure> {
        let lesson = loader.open(&[file.into()])?;
        let release = self.input.one_release(&lesson).map_err(Rejection::from)?;
        let options = exercise::Options { language: self.lang, blank_figures: self.blank_figures };
        exercise::variants(&lesson, release, self.variants, &options, &self.budget.options())
    }

    fn write(&self, papers: &[exercise::Paper]) -> Result<(), Complaint> {
        let format = match self.format {
            Format::Md => formats::Format::Markdown,
            Format::Html => formats::Format::Html,
            Format::Latex => formats::Format::Latex,
            Format::Moodle => formats::Format::Moodle,
        };
        let files = formats::files(papers, format, self.lang);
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
            terminal::write(processed.json.as_bytes());
        }
        Ok(status)
    }
}
