//! `jmem test` and `jmem init`.

use std::env;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashMap;

use super::options::{Budget, Decoding};
use super::{Outcome, terminal};
use crate::files::{Named, Outputs};
use crate::harness::reporters::{annotations, console, html, junit};
use crate::harness::watch::Watcher;
use crate::harness::{Harness, Mode, Results, Selection, Shard, starter};
use crate::lesson::{Folders, Loader, Status};
use crate::settings::Complaint;

#[derive(Args)]
pub struct Test {
    /// Specs, or folders of them; by default all of specs/
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write no snapshot, and fail on orphaned ones too
    #[arg(long, conflicts_with_all = ["update", "prune", "watch"])]
    ci: bool,
    /// Accept new and changed results
    #[arg(long)]
    update: bool,
    /// Remove the snapshots that no spec gives
    #[arg(long, conflicts_with = "watch")]
    prune: bool,
    /// Only the specs whose path in specs/ contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Only the Ith of N equal parts of the specs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results as one HTML page, with before and after
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Keep running, and test again what changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    budget: Budget,
}

type ReportFile = (Named, fn(&Results) -> String);

impl Test {
    pub fn run(&self) -> Outcome {
        let reports = self.reports()?;
        let selection = self.select()?;
        if self.watch {
            return self.keep_testing(selection, &reports);
        }
        Ok(self.test(&selection, &reports)?.status())
    }

    /// They are cleared first, so that a run which ends early leaves none from an earlier one.
    fn reports(&self) -> Result<Vec<ReportFile>, Complaint> {
        let (mut outputs, mut reports) = (Outputs::default(), Vec::<ReportFile>::new());
        if let Some(path) = &self.junit {
            reports.push((outputs.named(path)?, junit::render));
        }
        if let Some(path) = &self.report {
            reports.push((outputs.named(path)?, html::render));
        }
        reports.iter().try_for_each(|(file, _)| file.clear())?;
        Ok(reports)
    }

    fn select(&self) -> Result<Selection, Complaint> {
        let mut selection = Selection::find(&self.paths, self.filter.as_deref())?;
        if selection.specs.is_empty() {
            return Err(Complaint::new("no spec is selected").hint(match &self.filter {
                Some(filter) => format!("no spec's path contains `{filter}`"),
                None => "a spec is a file in `specs` whose name ends in `.jmem`".into(),
            }));
        }
        self.shard.into_iter().for_each(|shard| selection.keep_shard(shard));
        Ok(selection)
    }

    fn test(&self, selection: &Selection, reports: &[ReportFile]) -> Result<Results, Complaint> {
        let harness = Harness {
            loader: Loader::new(self.decoding.request(Vec::new())),
            machine: self.budget.options(),
            mode: match (self.ci, self.update) {
                (true, _) => Mode::Ci,
                (_, true) => Mode::Update,
                _ => Mode::Propose,
            },
            prune: self.prune,
        };
        let progress = progress_bar(selection.specs.len());
        let results = harness.run(selection, || progress.inc(1));
        progress.finish_and_clear();
        let results = results?;
        terminal::print(&console::results(&results));
        if env::var_os("GITHUB_ACTIONS").is_some_and(|it| !it.is_empty() && it != "false") {
            let workspace = env::var_os("GITHUB_WORKSPACE").unwrap_or_else(|| ".".into());
            let workspace = Folders::absolute(Path::new(&workspace));
            terminal::write(annotations::render(&results, &workspace).as_bytes());
        }
        let written = reports.iter().map(|(file, render)| file.write(render(&results)));
        Vec::from_iter(written).into_iter().collect::<Result<(), _>>()?;
        Ok(results)
    }

    fn keep_testing(&self, mut selection: Selection, reports: &[ReportFile]) -> Outcome {
        let mut watcher = Watcher::new()?;
        for suite in selection.suites() {
            watcher.watch_tree(&suite.specs())?;
            watcher.watch_beside(&suite.specs())?;
        }
        // What each spec read when it last ran.
        let mut inputs: FxHashMap<PathBuf, Vec<PathBuf>> = FxHashMap::default();
        loop {
            for tested in self.test(&selection, reports)?.tested {
                tested.inputs.iter().try_for_each(|input| watcher.watch_beside(input))?;
                inputs.insert(tested.spec.path, tested.inputs);
            }
            let Some(next) = self.await_changes(&watcher, &inputs) else {
                return Ok(Status::Fine);
            };
            selection = next;
        }
    }

    /// The next specs to test again, or nothing once nobody is reading.
    fn await_changes(
        &self,
        watcher: &Watcher,
        inputs: &FxHashMap<PathBuf, Vec<PathBuf>>,
    ) -> Option<Selection> {
        terminal::announce_watching()?;
        loop {
            let changes = watcher.wait()?;
            let Ok(mut selection) = self.select() else { continue };
            selection
                .specs
                .retain(|spec| inputs.get(&spec.path).is_none_or(|it| changes.affect(it)));
            if !selection.specs.is_empty() {
                return Some(selection);
            }
        }
    }
}

/// Draws on a terminal only.
fn progress_bar(specs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} of {len} specs {wide_bar}");
    ProgressBar::new(specs as u64).with_style(style.expect("the template is well formed"))
}

#[derive(Args)]
pub struct Init {
    /// The project's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn run(&self) -> Outcome {
        let files = starter::create(&self.folder)?.into_iter();
        let told =
            files.map(|(path, new)| console::done(if new { "created" } else { "kept" }, &path));
        terminal::print(&told.collect::<String>());
        if starter::commits_pending(&self.folder) {
            terminal::print(
                "\nYour .gitignore lacks `*.snap.new`. Add that line, so that no pending result is committed.\n",
            );
        }
        terminal::print(
            "\nSee a spec's memory with `jmem run specs/first.jmem`, and test all with `jmem test`.\n\
             On GitHub, set the variable JMEM_GIT_URL to the repository with jmem's releases.\n",
        );
        Ok(Status::Fine)
    }
}
