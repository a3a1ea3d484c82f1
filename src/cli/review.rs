//! `jmem review`.

use std::io;
use std::path::PathBuf;

use ::console::{Key, Term};
use clap::Args;

use super::{Outcome, terminal};
use crate::harness::Selection;
use crate::harness::pending::Pending;
use crate::harness::reporters::{console, shown};
use crate::lesson::{Status, text_of};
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
}

impl Review {
    pub fn run(&self) -> Outcome {
        let all = Pending::find(&Selection::find(&self.paths, self.filter.as_deref())?)?;
        if all.is_empty() {
            terminal::print("No snapshot is pending.\n");
            return Ok(Status::Fine);
        }
        let (mut accepted, mut rejected, mut status) = (0, 0, Status::Fine);
        for (index, pending) in all.iter().enumerate() {
            let (done, word, count) = match self.choose(pending, index, all.len())? {
                Choice::Accept => (pending.accept(), "accepted", &mut accepted),
                Choice::Reject => (pending.reject(), "rejected", &mut rejected),
                Choice::Skip => continue,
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

    fn choose(&self, pending: &Pending, index: usize, count: usize) -> Result<Choice, Complaint> {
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
        let shown = match pending.finding() {
            Some(finding) => console::review(&pending.spec, &text_of(&pending.spec.path), &finding),
            None => format!(
                "{} is damaged or out of date.\n",
                shown(&pending.snapshot.with_added_extension("new"))
            ),
        };
        terminal::print(&format!("\n──── {} of {count} ────\n{shown}\n", index + 1));
        terminal::print("[a]ccept, [r]eject, [s]kip or [q]uit? ");
        let choice = read_choice(&term).unwrap_or(Choice::Quit);
        terminal::print("\n");
        Ok(choice)
    }
}

fn read_choice(term: &Term) -> io::Result<Choice> {
    loop {
        return Ok(match term.read_key_raw()? {
            Key::Char('a' | 'A') => Choice::Accept,
            Key::Char('r' | 'R') => Choice::Reject,
            Key::Char('s' | 'S' | ' ') => Choice::Skip,
            Key::Char('q' | 'Q' | '\u{4}') | Key::Escape | Key::CtrlC => Choice::Quit,
            _ => continue,
        });
    }
}
