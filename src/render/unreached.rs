//! Claims that were never checked, as diagnostics that say why.

use crate::diagnostic::Diagnostic;
use crate::report::{ClaimKind, Halt, Obstacle, Unreached};

/// Of the claims behind one obstacle, so many more are pointed out.
const MOST_RELATED: usize = 3;

/// One for each claim, or for each row of claims that one event cut off.
pub fn diagnostics(unreached: &[Unreached]) -> Vec<Diagnostic> {
    let share_an_event = |a: &Unreached, b: &Unreached| {
        a.obstacle == b.obstacle
            && matches!(a.obstacle, Obstacle::Threw { .. } | Obstacle::Halted { .. })
    };
    let row = |row: &[Unreached]| {
        let others = row[1..].iter().take(MOST_RELATED);
        others.fold(diagnostic(&row[0], row.len() - 1), |it, other| {
            it.related(other.span, "nor this")
        })
    };
    unreached.chunk_by(share_an_event).map(row).collect()
}

fn diagnostic(claim: &Unreached, others: usize) -> Diagnostic {
    let (word, or_else) = match claim.kind {
        ClaimKind::Expect => ("expect", "; `expect false;` marks a place that must not be reached"),
        ClaimKind::Ask => ("ask", ""),
    };
    let subject = match others {
        0 => format!("this `{word}` is"),
        _ => format!("this `{word}` and {others} more are"),
    };
    let never = |why: &str| {
        Diagnostic::error(claim.span, format!("{subject} never reached: {why}"))
            .label("never reached")
    };
    let move_it = format!("move it to where the program goes{or_else}");
    match &claim.obstacle {
        Obstacle::Threw { thread, throwable, at } => {
            never(&format!("before it, thread {thread} threw {throwable}"))
                .related(*at, "thrown here")
                .hint("if that is the lesson, put `expect throws` around the code that throws")
        }
        Obstacle::Halted { thread, halt, at } => {
            never(&halted(thread, *halt)).related(*at, "it got this far").hint(remedy(*halt))
        }
        Obstacle::Unfinished { thread, halt, at } => {
            let why = halted(thread, *halt);
            Diagnostic::error(claim.span, format!("this `expect throws` never finishes: {why}"))
                .label("nothing was thrown")
                .related(*at, "it got this far")
                .hint("its block has to end by throwing")
        }
        Obstacle::NeverCalled => never("the method, lambda or thread around it never runs")
            .hint(format!("call that, or {move_it}")),
        Obstacle::NotTaken => {
            never("no run takes the branch or loop that leads to it").hint(move_it)
        }
        Obstacle::DeadCode => never("a constant condition always leads past it").hint(move_it),
        Obstacle::NotCompiled => never("a spec with `compiles: false` never runs")
            .hint("remove it, or move it to a spec that compiles"),
    }
}

fn halted(thread: &str, halt: Halt) -> String {
    match halt {
        Halt::Paused => format!("thread {thread} is paused, and never resumed"),
        Halt::Deadlock => format!("thread {thread} waits for ever in a deadlock"),
        Halt::Exit => format!("the program exits before thread {thread} can go on"),
        Halt::Stopped => format!("the work budget runs out before thread {thread} can go on"),
        Halt::Outlived => format!("the JVM ends without waiting for the daemon thread {thread}"),
    }
}

fn remedy(halt: Halt) -> &'static str {
    match halt {
        Halt::Paused => "`resume` the thread, or move this above its `pause`",
        Halt::Deadlock => "move it above the wait, or into a thread that goes on",
        Halt::Exit => "move it to before the exit",
        Halt::Stopped => "move it above the code that never ends, or into it",
        Halt::Outlived => "`join` the thread, or don't make it a daemon",
    }
}
