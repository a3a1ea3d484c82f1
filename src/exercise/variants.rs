//! Picks values for a spec's parameters, and deals the resulting exercises into papers.

use rustc_hash::FxHashSet;

use super::{Exercise, Options, Paper, Setting};
use crate::diagnostic::Diagnostic;
use crate::lesson::{Failure, Lesson, Status, Verdict};
use crate::machine;
use crate::settings::{Complaint, Param, Release, Settings};

/// The runs that may be thrown away for each variant that is wanted, and for the first.
const TRIES_FOR_EACH: usize = 20;
const TRIES_AT_LEAST: usize = 500;

/// Up to `wanted` exercises that differ to the eye, and at least one. Values for which an
/// `expect` fails are passed over. Asking for more adds to the list and changes none of it.
pub fn variants(
    lesson: &Lesson,
    release: Release,
    wanted: usize,
    options: &Options,
    machine: &machine::Options,
) -> Result<Vec<Exercise>, Failure> {
    let params = lesson.front.params();
    let (mut found, mut seen, mut first_failure) = (Vec::new(), FxHashSet::default(), None);
    for picks in picks(params, lesson).take(TRIES_AT_LEAST + wanted * TRIES_FOR_EACH) {
        let values = params.iter().zip(picks).map(|(param, index)| param.value(index));
        let settings =
            lesson.front.settings_with(release, values).map_err(|it| lesson.reject(it))?;
        match Exercise::of(lesson, &settings, options, machine) {
            Ok(exercise) => found.extend(seen.insert(appearance(&exercise)).then_some(exercise)),
            Err(verdict) if verdict.status == Status::Failed => {
                first_failure.get_or_insert_with(|| failure(lesson, &settings, verdict));
            }
            Err(verdict) => return Err(failure(lesson, &settings, verdict)),
        }
        if found.len() == wanted {
            break;
        }
    }
    first_failure.filter(|_| found.is_empty()).map_or(Ok(found), Err)
}

/// An index for each parameter, never the same set twice. Without a seed, the first set is that
/// of `jmem run`.
fn picks<'a>(params: &'a [Param], lesson: &Lesson) -> impl Iterator<Item = Vec<u64>> + use<'a> {
    let total = params.iter().map(Param::count).fold(1, u64::saturating_mul);
    // Specs with like parameters shouldn't get like values. Their titles tell them apart.
    let title = lesson.front.title.as_deref().unwrap_or_default();
    let seed = lesson.front.seed.unwrap_or_default() ^ checksum(title);
    let mut random = fastrand::Rng::with_seed(seed);
    let usual = lesson.front.seed.is_none().then(|| vec![0; params.len()]);
    let drawn = std::iter::repeat_with(move || {
        params.iter().map(|param| random.u64(..param.count())).collect::<Vec<_>>()
    });
    let mut tried = FxHashSet::default();
    let fresh = usual.into_iter().chain(drawn).filter(move |picks| tried.insert(picks.clone()));
    fresh.take(total.try_into().unwrap_or(usize::MAX))
}

/// The same on every computer and in every release, as the papers of one seed have to be.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0, |sum: u64, byte| sum.rotate_left(5) ^ u64::from(byte))
}

/// All that a student sees of an exercise, but for its title and its choices.
pub(super) fn appearance(exercise: &Exercise) -> String {
    let Setting { sentences, commands } = &exercise.setting;
    let code = exercise.listings.iter().map(|listing| listing.code(0));
    let questions = exercise.questions.iter().map(|question| question.text.clone());
    let setting = sentences.iter().chain(commands.iter().flatten()).cloned();
    setting.chain(code).chain(questions).collect::<Vec<_>>().join("\n")
}

fn failure(lesson: &Lesson, settings: &Settings, mut verdict: Verdict) -> Failure {
    let name = lesson.sources[lesson.file].name();
    let values: Vec<_> =
        settings.params.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let message = match (verdict.status, values.join(", ")) {
        (_, values) if values.is_empty() => format!("`{name}` gives no exercise"),
        (Status::Failed, values) => {
            format!("no variant of `{name}` passes; the first had {values}")
        }
        (_, values) => format!("`{name}` gives no exercise with {values}"),
    };
    let is_placed = verdict.diagnostics.iter().all(|it| it.span.is_some());
    verdict
        .diagnostics
        .extend((!values.is_empty() || !is_placed).then(|| Diagnostic::unplaced(message)));
    Failure::of(lesson, verdict)
}

/// Makes `count` papers, no two alike, each with one of every spec's variants.
pub fn deal(specs: &[Vec<Exercise>], count: usize) -> Result<Vec<Paper<'_>>, Complaint> {
    let possible = specs.iter().map(Vec::len).fold(1, usize::saturating_mul);
    if possible < count {
        return Err(Complaint::new(format!("{count} variants are asked for, and only {possible} can be made"))
            .hint("give `params` more values that the code, the flags or a question uses, and for which each `expect` holds"));
    }
    // Counting with a digit for each spec gives every mix once. Adding the lower digits to each
    // keeps that so, and changes every exercise from one paper to the next.
    let paper = |number: usize| {
        let (mut rest, mut lower) = (number, 0);
        let exercises = specs.iter().map(|variants| {
            lower += rest % variants.len();
            rest /= variants.len();
            &variants[lower % variants.len()]
        });
        Paper { variant: (count > 1).then_some(number + 1), exercises: exercises.collect() }
    };
    Ok((0..count).map(paper).collect())
}
