//! `jmem check` and `jmem ops`, which compile and don't run.

use std::path::PathBuf;

use clap::Args;
use indexmap::IndexSet;

use super::options::Input;
use super::{Outcome, terminal};
use crate::diagnostic::Theme;
use crate::harness::discover;
use crate::lesson::{Failure, Loader, Status, has_extension, workers};
use crate::settings::Complaint;

#[derive(Args)]
pub struct Check {
    /// Specs, Java files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(&self, flags: Vec<String>) -> Outcome {
        let loader = self.input.loader(flags);
        let files = discover::files(&self.paths, &[".jmem", ".java"])?;
        if files.is_empty() {
            let hint = "jmem checks files whose names end in `.jmem` or `.java`";
            return Err(Complaint::new("there is nothing to check").hint(hint).into());
        }
        let mut faults =
            workers::map(&files, |file| check(&loader, std::slice::from_ref(file)).err());
        if faults.iter().any(Option::is_some) && self.is_one_program(&loader) {
            faults.clear();
        }
        // The files of one program each report the errors of all.
        let faults: IndexSet<_> = (faults.iter().flatten())
            .map(|fault| (fault.status, fault.rejection.render(Theme::Coloured)))
            .collect();
        let texts: Vec<&str> = faults.iter().map(|(_, text)| &**text).collect();
        terminal::print_error(&texts.join("\n"));
        Ok(faults.iter().map(|(status, _)| *status).max().unwrap_or_default())
    }

    /// Files that can't find one another may still compile together, as they would for javac.
    fn is_one_program(&self, loader: &Loader) -> bool {
        let is_java = |path: &PathBuf| has_extension(path, "java");
        self.paths.len() > 1
            && self.paths[1..].iter().all(is_java)
            && check(loader, &self.paths).is_ok()
    }
}

fn check(loader: &Loader, files: &[PathBuf]) -> Result<(), Failure> {
    let lesson = loader.open(files)?;
    for target in lesson.targets() {
        let settings = lesson.settings(target).map_err(|it| lesson.reject(it))?;
        if lesson.front.compiles() {
            lesson.compile(&settings).map_err(|errors| lesson.reject(errors))?;
        } else {
            lesson.intended_errors(&settings).map_err(|verdict| Failure::of(&lesson, verdict))?;
        }
    }
    Ok(())
}

#[derive(Args)]
pub struct Ops {
    /// A .jmem spec, or the .java files of one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Ops {
    pub fn run(&self, flags: Vec<String>) -> Outcome {
        let lesson = self.input.loader(flags).open(&self.files)?;
        let settings = lesson.settings(self.input.one_release(&lesson)?);
        let settings = settings.map_err(|it| lesson.reject(it))?;
        let program = lesson.compile(&settings).map_err(|it| lesson.reject(it))?;
        terminal::write(crate::render::ops::listing(&program).as_bytes());
        Ok(Status::Fine)
    }
}
