//! Holds a real run against the simulated one.
//!
//! On a real JVM, looking has effects: it allocates, interns and loads. So whatever disagrees in a
//! run with every directive is tried again in a run without the others.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::excuses::{Excuse, Excuses};
use super::plan::Plan;
use super::results::{LONGEST_TEXT, Outcome, RealRun, Selection, on_one_line, uncaught};
use super::simulation::{Claim, Expected, Simulated};
use super::{Finding, Judgement, pauses};
use crate::settings::Complaint;

/// Each second opinion costs a run of the JVM.
const MOST_SECOND_OPINIONS: usize = 12;
/// Past so many differences that have an excuse, the rest of the output is taken to be like them.
const MOST_EXCUSED_LINES: usize = 200;
/// After this, the rest of a diff is coarser but still right.
const PATIENCE: Duration = Duration::from_secs(1);
const STOPPED: &str = "the JVM was stopped at the time limit";
/// What a `NullPointerException`'s message says of a variable starts with this.
const BECAUSE: &str = " because \"";

pub struct Comparison<'a> {
    pub plan: &'a Plan,
    pub simulated: &'a Simulated,
    pub excuses: Excuses<'a>,
}

impl Comparison<'_> {
    pub fn findings(
        &self,
        run: impl Fn(Selection) -> Result<RealRun, Complaint>,
    ) -> Result<Vec<Finding>, Complaint> {
        let whole = run(Selection::All)?;
        if let Some(said) = whole
            .refusal_to_start()
            .filter(|_| whole.stdout != self.simulated.stdout || whole.stdout.is_empty())
        {
            let judgement = Judgement::Contradicted(format!("it doesn't, and says: {said}"));
            return Ok(vec![Finding {
                jvm: None,
                subject: "the JVM starts".into(),
                line: None,
                judgement,
            }]);
        }
        let mut findings = Vec::new();
        let mut second_opinions = 0..MOST_SECOND_OPINIONS;
        for (index, claim) in self.simulated.claims.iter().enumerate() {
            let mut judgement = self.judge(claim, &whole);
            if matches!(judgement, Judgement::Contradicted(_)) && second_opinions.next().is_some() {
                judgement = self.judge(claim, &run(Selection::Only(claim.number))?);
            }
            // What only another of the spec's runs reaches is no claim about this one.
            let is_elsewhere =
                claim.expected == Expected::Unreached && claim.text != "expect false";
            let judgement = match judgement {
                Judgement::Contradicted(what) => verdict(what, self.excuses.claim(index, claim)),
                _ if is_elsewhere => continue,
                judgement => judgement,
            };
            findings.push(Finding {
                jvm: None,
                subject: claim.text.clone(),
                line: Some(claim.line),
                judgement,
            });
        }
        let aspects = [
            ("output", Self::output as fn(&Self, &RealRun) -> Judgement),
            ("errors", Self::errors),
            ("collections", Self::collections),
        ];
        let mut bare = None;
        for (subject, judge) in aspects {
            let judge = |run: &RealRun| match run.status {
                Some(_) => judge(self, run),
                None => Judgement::NotCheckable(STOPPED.to_owned()),
            };
            let mut judgement = judge(&whole);
            if judgement != Judgement::Confirmed
                && whole.status.is_some()
                && self.plan.has_directives()
            {
                let second = bare.take().map_or_else(|| run(Selection::Nothing), Ok)?;
                judgement = judge(bare.insert(second));
            }
            findings.push(Finding {
                jvm: None,
                subject: subject.to_owned(),
                line: None,
                judgement,
            });
        }
        Ok(findings)
    }

    fn judge(&self, claim: &Claim, run: &RealRun) -> Judgement {
        let outcomes = run.outcomes(claim.number);
        let contradicted = |what: &str| Judgement::Contradicted(what.to_owned());
        let unknown = |outcome: &Outcome| match outcome {
            Outcome::Unknown(why) => Some(Judgement::NotCheckable((*why).to_owned())),
            _ => None,
        };
        match &claim.expected {
            Expected::Unreached if !outcomes.is_empty() => {
                contradicted("the JVM gets here, and jmem doesn't")
            }
            _ if outcomes.is_empty() && run.status.is_none() => {
                Judgement::NotCheckable(STOPPED.into())
            }
            Expected::Unreached => Judgement::Confirmed,
            _ if outcomes.is_empty() => match uncaught(&run.stderr).pop() {
                Some(error) => contradicted(&format!("the JVM never gets here, after {error}")),
                None => contradicted("the JVM never gets here"),
            },
            _ if let Some(unknown) = outcomes.iter().find_map(unknown) => unknown,
            Expected::Answers(ours) => self.answers(ours, &outcomes, run),
            Expected::Holds { held, message } => {
                match (outcomes.iter().find_map(|it| self.fault(it, message)), held) {
                    (None, true) => Judgement::Confirmed,
                    (None, false) => contradicted("it holds on the JVM and fails in jmem"),
                    (Some(Judgement::Contradicted(what)), false) if !self.plan.is_own_release => {
                        verdict(
                            what,
                            Some("jmem agrees: the spec is written for the default release"),
                        )
                    }
                    (Some(fault), _) => fault,
                }
            }
        }
    }

    /// `message` is the part of a throwable's that is wanted.
    fn fault(&self, outcome: &Outcome, message: &str) -> Option<Judgement> {
        let what = match *outcome {
            Outcome::Failed("") => "it is false on the JVM".to_owned(),
            Outcome::Failed(answers) => format!("the JVM gives {answers}"),
            Outcome::Threw(class) => format!("the JVM throws {class}"),
            Outcome::NothingThrown => "the JVM throws nothing".to_owned(),
            Outcome::Caught(said)
                if !self.masked(said).contains(&self.masked(&on_one_line(message))) =>
            {
                let is_renamed =
                    self.plan.has_blocks && said.contains(BECAUSE) && message.contains("<local");
                return Some(match said.len() >= LONGEST_TEXT {
                    true => too_long(),
                    false => verdict(
                        format!("the JVM's message is \"{said}\""),
                        is_renamed
                            .then_some("a `thread` block's variables have other slots in Java"),
                    ),
                });
            }
            _ => return None,
        };
        Some(Judgement::Contradicted(what))
    }

    fn answers(&self, ours: &[String], outcomes: &[Outcome], run: &RealRun) -> Judgement {
        if let Some(fault) = outcomes.iter().find_map(|it| self.fault(it, "")) {
            return fault;
        }
        let theirs = outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Answered(said) => Some(self.masked(said)),
            _ => None,
        });
        let theirs = Vec::from_iter(theirs);
        let is_long = |answer: &String| answer.len() >= LONGEST_TEXT;
        let has_long = ours.iter().any(is_long);
        let ours = Vec::from_iter(ours.iter().map(|it| self.masked(&on_one_line(it))));
        let differs = |(_, (ours, theirs)): &(usize, (&String, &String))| {
            ours != theirs && !(is_long(ours) && ours.starts_with(&**theirs))
        };
        let (asked, answered) = (ours.len(), theirs.len());
        let what = match (1..).zip(ours.iter().zip(&theirs)).find(differs) {
            Some((_, (ours, theirs))) if asked == 1 => {
                format!("jmem answers {ours} and the JVM {theirs}")
            }
            Some((time, (ours, theirs))) => {
                format!("at answer {time} of {asked}, jmem answers {ours} and the JVM {theirs}")
            }
            None if answered < asked && run.status.is_none() => {
                return Judgement::NotCheckable(STOPPED.into());
            }
            None if answered != asked => {
                format!("jmem asks it {asked} times and the JVM {answered}")
            }
            None if has_long => return too_long(),
            None => return Judgement::Confirmed,
        };
        verdict(what, self.excuses.order().filter(|_| sorted(&ours) == sorted(&theirs)))
    }

    fn output(&self, run: &RealRun) -> Judgement {
        let (ours, theirs) = (self.masked(&self.simulated.stdout), self.masked(&run.stdout));
        let (our_lines, their_lines) =
            (Vec::from_iter(ours.lines()), Vec::from_iter(theirs.lines()));
        let mut differences =
            line_diff(&ours, &theirs).into_iter().flat_map(line_by_line).map(|(at, instead)| {
                let (ours, theirs) = (&our_lines[at.clone()], &their_lines[instead]);
                let [ours_said, theirs_said] = [ours, theirs].map(|lines| match lines.first() {
                    Some(line) => format!("\"{line:.100}\""),
                    None => "nothing".to_owned(),
                });
                let what = format!(
                    "on line {} jmem prints {ours_said} and the JVM {theirs_said}",
                    at.start + 1
                );
                (what, self.excuses.output(at, ours, theirs))
            });
        let Some(first) = differences.next() else { return Judgement::Confirmed };
        let unexcused =
            || differences.take(MOST_EXCUSED_LINES).find(|(_, excuse)| excuse.is_none());
        let (what, excuse) = first.1.and_then(|_| unexcused()).unwrap_or(first);
        let is_reordered = || sorted(ours.as_bytes()) == sorted(theirs.as_bytes());
        verdict(what, excuse.or_else(|| self.excuses.order().filter(|_| is_reordered())))
    }

    fn errors(&self, run: &RealRun) -> Judgement {
        let [ours, theirs] =
            [&self.simulated.stderr, &run.stderr].map(|it| uncaught(&self.masked(it)));
        // Either may have had no room left for the message.
        let agree = |(a, b): (&String, &String)| {
            a == b || a.starts_with(&format!("{b}:")) || b.starts_with(&format!("{a}:"))
        };
        let list = |errors: &[String]| match errors {
            [] => "none".to_owned(),
            _ => errors.join(", "),
        };
        let wanted = self.simulated.exit_status.or(ours.is_empty().then_some(0));
        let what = match wanted.zip(run.status) {
            _ if ours.len() != theirs.len() || !ours.iter().zip(&theirs).all(agree) => {
                format!("jmem has {:.200} and the JVM {:.200}", list(&ours), list(&theirs))
            }
            Some((wanted, status)) if status & 0xff != wanted & 0xff => {
                let said = run.stderr.lines().find(|line| !line.starts_with('\u{1}'));
                let said = said.or(run.stdout.lines().next()).unwrap_or("silently");
                format!("jmem exits with {wanted} and the JVM with {status} ({said:.200})")
            }
            _ => return Judgement::Confirmed,
        };
        verdict(what, self.excuses.errors())
    }

    fn collections(&self, run: &RealRun) -> Judgement {
        let (ours, theirs) = (&self.simulated.pauses, pauses::kinds(&run.log));
        if *ours == theirs {
            return Judgement::Confirmed;
        }
        let [ours_told, theirs_told] = [ours, &theirs].map(|kinds| pauses::describe(kinds));
        verdict(
            format!("jmem has {ours_told} and the JVM {theirs_told}"),
            self.excuses.collections(&theirs),
        )
    }

    /// Without what no two runs share: the hashes that `Object.toString` prints, and the name of a
    /// null variable if `thread` blocks have become classes.
    fn masked(&self, text: &str) -> String {
        let text = without_hashes(text);
        if !self.plan.has_blocks {
            return text;
        }
        rejoined(&text, BECAUSE, |part| part.find('"').map_or(part, |end| &part[end..]))
    }
}

fn verdict(difference: String, excuse: Excuse) -> Judgement {
    match excuse {
        Some(why) => Judgement::NotCheckable(format!("{difference}, but {why}")),
        None => Judgement::Contradicted(difference),
    }
}

fn too_long() -> Judgement {
    Judgement::NotCheckable("the text is too long to compare".to_owned())
}

pub fn compile_error(line: u32, refusal: Option<&str>) -> Finding {
    let judgement = match refusal {
        None => Judgement::Contradicted("javac accepts it".to_owned()),
        Some(said) if said.starts_with(&format!("line {line}:")) => Judgement::Confirmed,
        Some(said) => Judgement::NotCheckable(format!("this JDK's javac stops at {said}")),
    };
    Finding { jvm: None, subject: "a compile error".to_owned(), line: Some(line), judgement }
}

/// The uncaught errors of a simulated run, and the status that it asked for.
pub fn ending(run: &Simulated) -> (Vec<String>, Option<i32>) {
    (uncaught(&without_hashes(&run.stderr)), run.exit_status)
}

/// Lines of one text, and those that the other has in their place.
type Hunk = (Range<usize>, Range<usize>);

pub fn line_diff(ours: &str, theirs: &str) -> Vec<Hunk> {
    let texts = [ours, theirs].map(without_hashes);
    let [ours, theirs] = texts.each_ref().map(|text| Vec::from_iter(text.lines()));
    let deadline = Some(Instant::now() + PATIENCE);
    let ops = similar::capture_diff_slices_deadline(Algorithm::Myers, &ours, &theirs, deadline);
    let changed = ops.iter().filter(|op| op.tag() != DiffTag::Equal);
    changed.map(|op| (op.old_range(), op.new_range())).collect()
}

/// Splits a hunk in which each line became one other.
fn line_by_line((ours, theirs): Hunk) -> Vec<Hunk> {
    match ours.len() == theirs.len() {
        true => ours.zip(theirs).map(|(a, b)| (a..a + 1, b..b + 1)).collect(),
        false => vec![(ours, theirs)],
    }
}

fn sorted<T: Ord>(items: &[T]) -> Vec<&T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

fn without_hashes(text: &str) -> String {
    rejoined(text, "@", |part| {
        let rest = part.trim_start_matches(|c| matches!(c, '0'..='9' | 'a'..='f'));
        if part.len() - rest.len() >= 5 { rest } else { part }
    })
}

/// Keeps only the end of what follows each `mark`.
fn rejoined(text: &str, mark: &str, end_of: fn(&str) -> &str) -> String {
    let mut parts = text.split(mark);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + mark + end_of(part))
}
