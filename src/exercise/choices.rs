//! The choices of a question: the author's own, or what a myth or another JVM would answer.

use std::cell::OnceCell;

use indexmap::IndexMap;

use super::questions::shown;
use super::reasons::awaits_collection;
use super::run::{Key, Run};
use super::{Question, Response};
use crate::lesson::{Status, Verdict};
use crate::render::words::Myth;
use crate::report::{Answer, Reason};
use crate::settings::{Release, Settings};
use crate::syntax::on_one_line;
use crate::syntax::tree::{Choices, ExprKind};

const WRONG_CHOICES: usize = 3;
const COLLECTORS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseG1GC"];
const OTHER_LAYOUTS: [&str; 2] = ["-XX:-UseCompressedOops", "-XX:+UseCompactObjectHeaders"];
/// Flags under which a JVM does what people believe that it does.
const MYTHS_AS_FLAGS: [(Myth, &str); 2] = [
    (Myth::BoxesAreShared, "-XX:AutoBoxCacheMax=20000"),
    (Myth::PromotionAtFifteen, "-XX:MaxTenuringThreshold=15"),
];

/// Why someone would give an answer.
#[derive(Clone)]
enum Source {
    Myth(Myth),
    /// A release, or a flag.
    Jvm(String),
}

pub struct Chooser<'a> {
    run: &'a Run<'a>,
    prefers_choices: bool,
    /// Each other run's answers, found when first needed.
    rivals: OnceCell<Vec<(Source, Vec<Option<Answer>>)>>,
}

impl<'a> Chooser<'a> {
    pub fn new(run: &'a Run<'a>, prefers_choices: bool) -> Chooser<'a> {
        Chooser { run, prefers_choices, rivals: OnceCell::new() }
    }

    /// Makes the question multiple choice, if that is wanted.
    pub fn offer(&self, index: usize, key: &Key, question: &mut Question) -> Result<(), Verdict> {
        match self.run.ask(key).and_then(|ask| ask.choices.as_ref()) {
            Some(Choices::Written(written)) => {
                let is_fixed = written.iter().all(|it| matches!(it.kind, ExprKind::Literal(_)));
                self.written(index, key, is_fixed, question)
            }
            Some(Choices::Auto) if !self.found(index, key, question) => {
                let message = "no myth, and no other release or collector, answers this otherwise";
                let hint = "write the choices yourself, as in `choices: [\"a\", \"b\"]`";
                Err(Verdict::unusable(vec![self.run.refuse(key, message).hint(hint)]))
            }
            None if self.prefers_choices && question.response != Response::Open => {
                self.found(index, key, question);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Values for which no choice is right fail, as they do for an `expect`.
    fn written(
        &self,
        index: usize,
        key: &Key,
        is_fixed: bool,
        question: &mut Question,
    ) -> Result<(), Verdict> {
        let run = self.run;
        let offered = run.report.questions().nth(index).map_or(&[][..], |it| &it.choices);
        let is_right = |choice: &Answer| match (choice, &key.answer) {
            (Answer::Number(one), Answer::Number(other))
                if (one.contains('.') != other.contains('.')) =>
            {
                one.parse::<f64>() == other.parse()
            }
            _ => shown(run, key, choice) == question.answer,
        };
        let text =
            |it: &Answer| if is_right(it) { question.answer.clone() } else { shown(run, key, it) };
        let choices: indexmap::IndexSet<_> = offered.iter().map(text).collect();
        let fault = match choices.len() {
            _ if !choices.contains(&question.answer) => Some("none of the choices"),
            1 => Some("every one of the choices"),
            _ => None,
        };
        if let Some(fault) = fault {
            let message = format!("the answer is `{}`, which is {fault}", question.answer);
            let hint = format!("they are: {}", Vec::from_iter(choices).join(", "));
            let diagnostics = vec![run.refuse(key, message).hint(hint)];
            return Err(Verdict { status: Status::Failed, diagnostics });
        }
        let mut choices = Vec::from_iter(choices);
        if !is_fixed && !matches!(key.answer, Answer::Area(_)) {
            self.shuffle(&mut choices, question);
        }
        let is_code =
            |choice: &String| choice.contains('\n') || !is_fixed && question.response.is_code();
        question.response = Response::Choice { are_code: choices.iter().any(is_code), choices };
        Ok(())
    }

    /// Whether there are wrong choices to offer.
    fn found(&self, index: usize, key: &Key, question: &mut Question) -> bool {
        let run = self.run;
        let rivals = self.rivals.get_or_init(|| self.run_rivals()).iter();
        let rivals = rivals.filter_map(|(source, it)| Some((source.clone(), it[index].clone()?)));
        let mut wrong: IndexMap<String, Vec<Source>> = IndexMap::new();
        for (source, answer) in self.myths(index, key).into_iter().chain(rivals) {
            wrong.entry(shown(run, key, &answer)).or_default().push(source);
        }
        wrong.shift_remove(&question.answer);
        let mut choices = question.response.choices();
        if choices.is_empty() {
            // A choice from each kind of source comes before a second of one kind.
            let is_myth = |sources: &[Source]| matches!(sources[0], Source::Myth(_));
            if let Some(jvm) = wrong.values().position(|it| !is_myth(it)).filter(|&at| at > 1) {
                wrong.move_index(jvm, 1);
            }
            near_misses(&question.answer, key).for_each(|it| _ = wrong.entry(it).or_default());
            wrong.truncate(WRONG_CHOICES);
            if wrong.is_empty() {
                return false;
            }
            choices = wrong.keys().cloned().chain([question.answer.clone()]).collect();
            self.shuffle(&mut choices, question);
            question.response = Response::Choice { choices, are_code: question.response.is_code() };
        } else if let Response::Choice { choices: places, .. } = &mut question.response {
            places.extend(wrong.keys().filter(|it| !choices.contains(it)).cloned());
        }
        for (at, choice) in question.response.choices().iter().enumerate() {
            let sources = wrong.get(choice).map_or(&[][..], Vec::as_slice);
            question.reasons.extend(self.blame(super::formats::letter(at), sources));
        }
        true
    }

    fn blame(&self, letter: char, sources: &[Source]) -> Vec<String> {
        let (words, mut jvms, mut sentences) = (self.run.words, Vec::new(), Vec::new());
        for source in sources {
            match source {
                Source::Myth(myth) => sentences.push(words.choice_of_myth(letter, *myth)),
                Source::Jvm(jvm) => jvms.push(jvm.clone()),
            }
        }
        sentences
            .extend((!jvms.is_empty()).then(|| words.choice_of_jvm(letter, &words.list(jvms))));
        sentences
    }

    /// Those that need no run of their own.
    fn myths(&self, index: usize, key: &Key) -> Vec<(Source, Answer)> {
        let Some(asked) = self.run.report.questions().nth(index) else { return Vec::new() };
        let query = self.run.ask(key).and_then(|ask| match &ask.answer.unparenthesized().kind {
            ExprKind::Call(call) if call.target.is_none() => Some(&*call.name.name),
            _ => None,
        });
        let number = |value: u64| Answer::Number(value.to_string());
        let myths = match (query, &key.answer, &asked.reasons[..]) {
            (_, Answer::Area(_), _) => {
                let on_the_stack = Answer::Text(self.run.words.on_the_stack());
                let freed = (Myth::FreedAtOnce, Answer::Area("collected".into()));
                [(Myth::ObjectsOnTheStack, on_the_stack)]
                    .into_iter()
                    .chain(awaits_collection(asked).then_some(freed))
                    .collect()
            }
            (Some("size"), _, &[Reason::Size { header, data, .. }]) => {
                vec![(Myth::NoHeader, number(data)), (Myth::NoPadding, number(header + data))]
            }
            (Some("depth"), Answer::Number(depth), _) => {
                let without = depth.parse::<u64>().ok().and_then(|it| it.checked_sub(1));
                Vec::from_iter(without.map(|it| (Myth::MainHasNoFrame, number(it))))
            }
            _ => Vec::new(),
        };
        myths.into_iter().map(|(myth, answer)| (Source::Myth(myth), answer)).collect()
    }

    /// Passes over each JVM that wouldn't start, or that jmem doesn't model.
    fn run_rivals(&self) -> Vec<(Source, Vec<Option<Answer>>)> {
        let own = self.run.settings.release;
        let flagged = |flag: &&str| (Source::Jvm(format!("`{flag}`")), self.settings(own, flag));
        let myths =
            MYTHS_AS_FLAGS.map(|(myth, flag)| (Source::Myth(myth), self.settings(own, flag)));
        let releases = Release::ALL.into_iter().filter(|&release| release != own);
        let releases = releases.map(|it| (Source::Jvm(it.to_string()), self.settings(it, "")));
        let all = myths
            .into_iter()
            .chain(releases)
            .chain(COLLECTORS.iter().chain(&OTHER_LAYOUTS).map(flagged));
        let run = |(source, settings): (_, Option<Settings>)| {
            Some((source, self.run.answers_under(&settings?, self.run.machine)?))
        };
        all.filter_map(run).collect()
    }

    /// Those of this run, on a release and with one more flag, unless that is empty.
    fn settings(&self, release: Release, flag: &str) -> Option<Settings> {
        let mut front = self.run.lesson.front.clone();
        let flags = front.flags.get_or_insert_default();
        if COLLECTORS.contains(&flag) {
            flags.retain(|it| !(it.value.starts_with("-XX:+Use") && it.value.ends_with("GC")));
        }
        flags.extend((!flag.is_empty()).then(|| flag.to_owned().into()));
        let values = self.run.settings.params.iter().map(|(_, value)| value.clone());
        // A launcher that warns of a flag may well ignore it, and its warning is no wrong answer.
        let settings = front.settings_with(release, values).ok()?;
        (settings.warnings.len() <= self.run.settings.warnings.len()).then_some(settings)
    }

    /// The same for the same exercise, and otherwise for another variant.
    fn shuffle(&self, choices: &mut [String], question: &Question) {
        let Run { lesson, settings, .. } = self.run;
        let code = lesson.asks().map(|(_, ask)| on_one_line(&lesson.sources, ask.answer.span));
        let seed = format!("{}{}{:?}", question.text, code.collect::<String>(), settings.params);
        fastrand::Rng::with_seed(super::variants::checksum(&seed)).shuffle(choices);
    }
}

/// Whole numbers on both sides of the right one, a step of its own grain apart. Which side comes
/// first varies, so that the right one isn't always in the middle.
fn near_misses(answer: &str, key: &Key) -> impl Iterator<Item = String> + use<> {
    let right = answer.parse::<i128>().ok().filter(|_| matches!(key.answer, Answer::Number(_)));
    right.into_iter().flat_map(|right| {
        let step = [1024, 8].into_iter().find(|it| right > *it && right % it == 0).unwrap_or(1);
        let mut steps = [1, -1, 2, -2, 3, -3];
        match super::variants::checksum(&right.to_string()) % 4 {
            0 => steps = [1, 2, 3, -1, -2, -3],
            1 => steps = [-1, -2, -3, 1, 2, 3],
            2 => steps = steps.map(|it| -it),
            _ => {}
        }
        let near = steps.into_iter().map(move |steps| right.saturating_add(steps * step));
        near.filter(move |&it| it >= 0 || right < 0).map(|it| it.to_string())
    })
}
