//! Holds a real run against the simulated one.
//!
//! On a real JVM, looking has effects: it allocates, interns and loads. So whatever disagrees in a
//! run with every directive is tried again in a run without the others.

use super::plan::{Claim, Doubt, Expected, Plan, Simulated};
use super::results::{LONGEST_TEXT, Outcome, RealRun, Selection, on_one_line, uncaught};
use super::{Finding, Judgement, pauses};
use crate::settings::Complaint;

/// Each second opinion costs a run of the JVM.
const MOST_SECOND_OPINIONS: usize = 12;
const STOPPED: &str = "the JVM was stopped at the time limit";

pub fn findings(
    plan: &Plan,
    simulated: &Simulated,
    run: impl Fn(Selection) -> Result<RealRun, Complaint>,
) -> Result<Vec<Finding>, Complaint> {
    let whole = run(Selection::All)?;
    let mut findings = Vec::new();
    let mut second_opinions = 0;
    for claim in &simulated.claims {
        let mut judgement = judge(claim, &whole);
        if matches!(judgement, Judgement::Contradicted(_)) && second_opinions < MOST_SECOND_OPINIONS
        {
            second_opinions += 1;
            judgement = judge(claim, &run(Selection::Only(claim.number))?);
        }
        let judgement = excused(judgement, claim.doubt.or(simulated.doubt));
        findings.push(Finding { subject: claim.text.clone(), line: Some(claim.line), judgement });
    }
    let mut behaviour = behaviour(simulated, &whole);
    let differs = behaviour.iter().any(|it| it.judgement != Judgement::Confirmed);
    if differs && whole.status.is_some() && plan.has_directives() {
        for (first, second) in
            behaviour.iter_mut().zip(self::behaviour(simulated, &run(Selection::Nothing)?))
        {
            if first.judgement != Judgement::Confirmed {
                *first = second;
            }
        }
    }
    findings.extend(behaviour);
    Ok(findings)
}

impl Plan {
    fn has_directives(&self) -> bool {
        self.versions[0].iter().any(|file| file.text.contains("jmem.Directives."))
    }
}

pub fn compile_error(line: u32, refusal: Option<&str>) -> Finding {
    let judgement = match refusal {
        None => Judgement::Contradicted("javac accepts it".to_owned()),
        Some(said) if said.starts_with(&format!("line {line}:")) => Judgement::Confirmed,
        Some(said) => Judgement::NotCheckable(format!("this JDK's javac stops at {said}")),
    };
    Finding { subject: "a compile error".to_owned(), line: Some(line), judgement }
}

fn excused(judgement: Judgement, doubt: Doubt) -> Judgement {
    match (judgement, doubt) {
        (Judgement::Contradicted(what), Some(why)) => {
            Judgement::NotCheckable(format!("{what}, but {why}"))
        }
        (judgement, _) => judgement,
    }
}

fn judge(claim: &Claim, run: &RealRun) -> Judgement {
    let outcomes = run.outcomes(claim.number);
    if let Some(why) =
        outcomes.iter().find_map(|it| if let Outcome::Unknown(why) = it { Some(why) } else { None })
    {
        return Judgement::NotCheckable((*why).to_owned());
    }
    let fault = |outcome: &Outcome| match (*outcome, &claim.expected) {
        (Outcome::Failed(""), _) => Some("it is false on the JVM".to_owned()),
        (Outcome::Failed(answers), _) => Some(format!("the JVM gives {answers}")),
        (Outcome::Threw(class), _) => Some(format!("the JVM throws {class}")),
        (Outcome::NothingThrown, _) => Some("the JVM throws nothing".to_owned()),
        (Outcome::Caught(said), Expected::Holds { message, .. })
            if !said.contains(&on_one_line(message)) =>
        {
            Some(format!("the JVM's message is \"{said}\""))
        }
        (Outcome::Answered(said), Expected::Answer(ours))
            if masked(said) != masked(&on_one_line(ours)) =>
        {
            Some(format!("jmem answers {ours} and the JVM {said}"))
        }
        _ => None,
    };
    match (outcomes.iter().find_map(fault), &claim.expected) {
        (Some(_), expected) if outcomes.iter().all(|it| is_cut_short(it, expected)) => {
            Judgement::NotCheckable("the text is too long to compare".to_owned())
        }
        (Some(fault), _) => Judgement::Contradicted(fault),
        _ if outcomes.is_empty() && run.status.is_none() => {
            Judgement::NotCheckable(STOPPED.to_owned())
        }
        _ if outcomes.is_empty() => {
            let after = uncaught(&run.stderr)
                .pop()
                .map_or(String::new(), |error| format!(", after {error}"));
            Judgement::Contradicted(format!("the JVM never gets here{after}"))
        }
        (None, Expected::Holds { held: false, .. }) => {
            Judgement::Contradicted("it holds on the JVM and fails in jmem".to_owned())
        }
        (None, _) => Judgement::Confirmed,
    }
}

/// Whether the result line had no room for all that is to be compared.
fn is_cut_short(outcome: &Outcome, expected: &Expected) -> bool {
    match (outcome, expected) {
        (Outcome::Caught(said), _) => said.len() >= LONGEST_TEXT,
        (Outcome::Answered(_), Expected::Answer(ours)) => ours.len() >= LONGEST_TEXT,
        _ => false,
    }
}

fn behaviour(simulated: &Simulated, run: &RealRun) -> [Finding; 3] {
    let scheduling = simulated.has_threads.then_some("real threads interleave in their own way");
    let output_doubt = simulated.doubt.or(simulated.output_doubt).or(scheduling);
    [
        ("output", output(simulated, run), output_doubt),
        ("errors", errors(simulated, run), simulated.doubt),
        ("collections", collections(simulated, run), simulated.doubt.or(simulated.pauses_doubt)),
    ]
    .map(|(subject, difference, doubt)| {
        let judgement = match difference {
            _ if run.status.is_none() => Judgement::NotCheckable(STOPPED.to_owned()),
            Some(difference) => excused(Judgement::Contradicted(difference), doubt),
            None => Judgement::Confirmed,
        };
        Finding { subject: subject.to_owned(), line: None, judgement }
    })
}

fn output(simulated: &Simulated, run: &RealRun) -> Option<String> {
    let (ours, theirs) = (masked(&simulated.stdout), masked(&run.stdout));
    let (mut ours, mut theirs) = (ours.lines(), theirs.lines());
    let shown =
        |line: Option<&str>| line.map_or("nothing".to_owned(), |line| format!("\"{line:.100}\""));
    let pairs =
        std::iter::from_fn(|| Some((ours.next(), theirs.next())).filter(|it| *it != (None, None)));
    let (index, (ours, theirs)) = pairs.enumerate().find(|(_, (ours, theirs))| ours != theirs)?;
    Some(format!("on line {} jmem prints {} and the JVM {}", index + 1, shown(ours), shown(theirs)))
}

fn errors(simulated: &Simulated, run: &RealRun) -> Option<String> {
    let (ours, theirs) = (uncaught(&masked(&simulated.stderr)), uncaught(&masked(&run.stderr)));
    // Either may have had no room left for the message.
    let agree = |(a, b): (&String, &String)| {
        a == b || a.starts_with(&format!("{b}:")) || b.starts_with(&format!("{a}:"))
    };
    if ours.len() != theirs.len() || !ours.iter().zip(&theirs).all(agree) {
        let list = |errors: &[String]| {
            if errors.is_empty() { "none".to_owned() } else { errors.join(", ") }
        };
        return Some(format!("jmem has {:.200} and the JVM {:.200}", list(&ours), list(&theirs)));
    }
    let wanted = simulated.exit_status.or(ours.is_empty().then_some(0))?;
    let status = run.status.filter(|&status| status & 0xff != wanted & 0xff)?;
    let said =
        run.stderr.lines().find(|line| !line.starts_with('\u{1}')).or(run.stdout.lines().next());
    Some(format!(
        "jmem exits with {wanted} and the JVM with {status} ({:.200})",
        said.unwrap_or("silently")
    ))
}

fn collections(simulated: &Simulated, run: &RealRun) -> Option<String> {
    let theirs = pauses::kinds(&run.log);
    (theirs != simulated.pauses).then(|| {
        format!(
            "jmem has {} and the JVM {}",
            pauses::describe(&simulated.pauses),
            pauses::describe(&theirs)
        )
    })
}

/// Without the identity hashes that `Object.toString` prints, which no two JVMs share.
fn masked(text: &str) -> String {
    let mut parts = text.split('@');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let rest = part.trim_start_matches(|c| matches!(c, '0'..='9' | 'a'..='f'));
        text + "@" + if part.len() - rest.len() >= 5 { rest } else { part }
    })
}
