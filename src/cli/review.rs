//! `jmem review`.

use std::io;
use std::path::PathBuf;

use ::console::{Key, Term};
use clap::Args;

use super::{Outcome, terminal};
use crate::harness::pending::Pending;
use crate::harness::reporters::{console, shown};
use crate::harness::{Finding, Selection};
use crate::lesson::{Status, text_of};
use crate::render::printable;
use crate::settings::Complaint;

#[derive(Args)]
pub struct Review {
    /// Specs, snapshots, or folders of either; by default all
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept each without asking
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject each without asking
    #[arg(long)]
    reject: bool,
    /// Only the specs whose path in specs/ contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Only the results in which nothing but the JVM's own figures changed
    #[arg(long)]
    own_figures: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
    /// For a group.
    OneByOne,
}

impl Review {
    pub fn run(&self) -> Outcome {
        let mut all = Pending::find(&Selection::find(&self.paths, self.filter.as_deref())?)?;
        let is_own = |it: &Pending| it.finding.as_ref().is_some_and(Finding::is_own_figures);
        all.sort_by_key(is_own);
        let group = &all[all.partition_point(|it| !is_own(it))..];
        if all.is_empty() {
            terminal::print("No snapshot is pending.\n");
            return Ok(Status::Fine);
        }
        let (mut accepted, mut rejected, mut status) = (0, 0, Status::Fine);
        let wanted = if self.own_figures { group } else { &all };
        let mut for_group = None;
        for (index, pending) in wanted.iter().enumerate() {
            if is_own(pending) && for_group.is_none() && group.len() > 1 {
                for_group = Some(self.choose(true, || group_view(group))?);
            }
            let choice = match for_group {
                None | Some(Choice::OneByOne) => {
                    self.choose(false, || view(pending, index, wanted.len()))?
                }
                Some(choice) => choice,
            };
            let (done, word, count) = match choice {
                Choice::Accept => (pending.accept(), "accepted", &mut accepted),
                Choice::Reject => (pending.reject(), "rejected", &mut rejected),
                Choice::Skip | Choice::OneByOne => continue,
                Choice::Quit => break,
            };
            match done {
                Ok(()) => {
                    *count += 1;
                    terminal::print(&console::done(word, &pending.snapshot));
                }
                Err(error) => {
                    let message =
                        format!("`{}` is left as it was: {error}", shown(&pending.snapshot));
                    status = terminal::reject(&Complaint::new(message).into());
                }
            }
        }
        let left = all.len() - accepted - rejected;
        terminal::print(&format!(
            "\n{accepted} accepted, {rejected} rejected, {left} still pending\n"
        ));
        Ok(status)
    }

    fn choose(&self, is_group: bool, view: impl FnOnce() -> String) -> Result<Choice, Complaint> {
        if self.accept || self.reject {
            return Ok(if self.accept { Choice::Accept } else { Choice::Reject });
        }
        let term = Term::stdout();
        if !term.is_term() {
            return Err(Complaint::new(
                "snapshots are pending, and there is no terminal to ask in",
            )
            .hint("see them with `jmem test`, and settle them with `--accept` or `--reject`"));
        }
        let keys = match is_group {
            true => "For all of these: [a]ccept, [r]eject, [s]kip, see [o]ne by one or [q]uit? ",
            false => "[a]ccept, [r]eject, [s]kip or [q]uit? ",
        };
        terminal::print(&format!("\n{}\n{keys}", view()));
        let choice = read_choice(&term, is_group).unwrap_or(Choice::Quit);
        terminal::print("\n");
        Ok(choice)
    }
}

fn view(pending: &Pending, index: usize, count: usize) -> String {
    let shown = match &pending.finding {
        Some(finding) => console::review(&pending.spec, &text_of(&pending.spec.path), finding),
        None => {
            let why = pending.obstacle().unwrap_or("the snapshot already has this result".into());
            format!("{}: {}\n", shown(&pending.snapshot), printable(&why))
        }
    };
    format!("──── {} of {count} ────\n{shown}", index + 1)
}

fn group_view(group: &[Pending]) -> String {
    let findings = group.iter().filter_map(|it| Some((Some(&it.spec), it.finding.as_ref()?)));
    console::own_figures(&Vec::from_iter(findings))
}

fn read_choice(term: &Term, is_group: bool) -> io::Result<Choice> {
    loop {
        return Ok(match term.read_key_raw()? {
            Key::Char('a' | 'A') => Choice::Accept,
            Key::Char('r' | 'R') => Choice::Reject,
            Key::Char('s' | 'S' | ' ') => Choice::Skip,
            Key::Char('o' | 'O') if is_group => Choice::OneByOne,
            Key::Char('q' | 'Q' | '\u{4}') | Key::Escape | Key::CtrlC => Choice::Quit,
            _ => continue,
        });
    }
}
