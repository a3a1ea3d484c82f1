//! Where two JVMs of one release first go different ways with a program, and by which rule.

use crate::render::words::Language;
use crate::report::decision::{Choice, Decision, Parting};
use crate::report::{Report, Setup};

/// A heading, and the lines that each of the two runs has under it.
pub fn first_difference(runs: [&Report; 2], words: Language) -> Option<(String, [Vec<String>; 2])> {
    let Parting { at, later } = runs[0].decisions.parting(&runs[1].decisions)?;
    let place = at.iter().copied().flatten().find_map(|decision| decision.place.as_ref());
    let side = |own: usize| match (at[own], at[1 - own]) {
        ([], theirs) => inaction(&runs[own].setup, &theirs[0].choice, later[own].first(), words),
        (ours, theirs) => {
            ours.iter().flat_map(|it| action(&it.choice, !theirs.is_empty(), words)).collect()
        }
    };
    Some((words.first_different_decision(place), [side(0), side(1)]))
}

/// What a collection did matters only where the other run acted too.
fn action(choice: &Choice, with_effects: bool, words: Language) -> Vec<String> {
    let mut lines = vec![words.choice(choice)];
    if let Choice::Collected(collection) = choice {
        let effects = with_effects.then(|| words.collection_effects(collection, false));
        let details =
            words.minor_before_full(collection).into_iter().chain(effects.into_iter().flatten());
        lines.extend(details.map(|line| format!("  {line}")));
    }
    lines
}

fn inaction(
    setup: &Setup,
    theirs: &Choice,
    next: Option<&Decision>,
    words: Language,
) -> Vec<String> {
    let mut lines = vec![words.instead_of(theirs, setup)];
    if let (Choice::Collected(_), Some(next)) = (theirs, next) {
        lines.push(format!("  {}", words.later_decision(next)));
    }
    lines
}
