//! The command line: arguments in, text and an exit status out.
//!
//! A command gathers its options, calls the library and prints. None knows how a program runs.

mod check;
mod console;
mod dumps;
mod exercise;
mod java;
mod logs;
mod options;
mod picture_options;
mod pictures;
mod review;
mod run;
mod terminal;
mod test;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::lesson::{self, Rejection, Status};
use crate::settings::Complaint;

/// What a command comes to. Input that it can't use at all is the error.
type Outcome = Result<Status, Rejection>;

/// Runs a small Java program in a simulated JVM, and shows its memory.
#[derive(Parser)]
#[command(name = "jmem", version, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUSES: &str = "\
Exit status: 0 when all is well, 1 for a failed expectation, a changed snapshot or a
contradiction by a real JVM, 2 for input that can't be used or a run past a limit.";

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Show a program's output, collections, memory maps and errors
    Run(run::Run),
    /// Run specs/ against snapshots/
    Test(test::Test),
    /// Accept or reject pending snapshots
    Review(review::Review),
    /// Compile without running
    Check(check::Check),
    /// List a program's ops, as `javap -c -p` does
    Ops(check::Ops),
    /// Behave as the `java` launcher
    Java(java::Java),
    /// Run specs as real code on a real JDK, and compare
    Verify(verify::Verify),
    /// Make worksheets and answer keys
    Exercise(exercise::Exercise),
    /// Turn the specs in an mdBook into listings, figures and exercises
    Mdbook(exercise::Mdbook),
    /// Start a project, overwriting nothing
    Init(test::Init),
    /// Serve an editor, as a language server on standard input and output
    Lsp {
        /// Accepted because editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let code = lesson::on_big_stack(|| dispatch(std::env::args_os().collect()));
    ExitCode::from(if terminal::lost_output() { Status::Unusable as u8 } else { code })
}

fn dispatch(arguments: Vec<OsString>) -> u8 {
    let (arguments, flags) = options::take_jvm_flags(arguments);
    let outcome = match Cli::parse_from(arguments).command {
        Command::Java(java) => {
            return java.run(flags).unwrap_or_else(|it| terminal::reject(&it) as u8);
        }
        Command::Run(run) => run.run(flags),
        Command::Test(test) => test.run(),
        Command::Verify(verify) => verify.run(),
        Command::Review(review) => review.run(),
        Command::Exercise(exercise) => exercise.run(flags),
        Command::Mdbook(mdbook) => mdbook.run(),
        Command::Init(init) => init.run(),
        Command::Check(check) => check.run(flags),
        Command::Ops(ops) => ops.run(flags),
        Command::Lsp { .. } => lsp(),
        Command::Completions { shell } => Ok(completions(shell)),
    };
    outcome.unwrap_or_else(|rejection| terminal::reject(&rejection)) as u8
}

fn lsp() -> Outcome {
    let lost = |error| Complaint::new(format!("the editor can't be understood: {error}"));
    // The protocol asks for status 1 from a server that wasn't shut down first.
    Ok(if crate::lsp::serve().map_err(lost)? { Status::Fine } else { Status::Failed })
}

fn completions(shell: clap_complete::Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jmem", &mut script);
    terminal::write(&script);
    Status::Fine
}
