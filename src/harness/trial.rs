//! Runs one spec, for the text of each of its snapshots. Nothing is written here.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use super::{Harness, RunName, Spec, answers};
use crate::diagnostic::{self, Theme};
use crate::lesson::{Failure, Lesson, Rejection, Status, Verdict};
use crate::render::text;
use crate::settings::{Complaint, FrontMatter, Target};

/// Each snapshot's path and what it should hold.
type Texts = Vec<(PathBuf, String)>;

impl Harness {
    /// A spec that fails in one run gives no text for any.
    pub(super) fn try_spec(
        &self,
        spec: &Spec,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Texts, Failure> {
        let attempt = || {
            spec.check_name().map_err(Rejection::from)?;
            let lesson =
                self.loader.open_from(&spec.suite.root, std::slice::from_ref(&spec.path))?;
            inputs.clone_from(&lesson.inputs);
            self.texts(spec, &lesson)
        };
        catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| Err(crashed().into()))
    }

    fn texts(&self, spec: &Spec, lesson: &Lesson) -> Result<Texts, Failure> {
        let FrontMatter { jdk, jvm, .. } = &lesson.front;
        let name = |target: Target| RunName {
            release: jdk.as_ref().is_some_and(|it| it.listed).then_some(target.release),
            jvm: jvm.as_ref().is_some_and(|it| it.listed).then_some(target.jvm),
        };
        let (mut texts, mut worst) = (Vec::new(), Verdict::default());
        for target in lesson.targets() {
            match self.text(lesson, target) {
                Ok(text) => texts.push((spec.snapshot(name(target)), text)),
                Err(verdict) => worst.add(verdict),
            }
        }
        match worst.status {
            Status::Fine => Ok(texts),
            _ => Err(Failure::of(lesson, worst)),
        }
    }

    fn text(&self, lesson: &Lesson, target: Target) -> Result<String, Verdict> {
        let settings = lesson.settings(target).map_err(|it| Verdict::unusable(it.into()))?;
        let text = match lesson.result(&settings, &self.machine)? {
            Ok(report) => text::report(&report, &text::Options::default()),
            Err(errors) => diagnostic::render(&errors, &lesson.sources, Theme::Plain),
        };
        Ok(text + &answers::of_variants(lesson, target, &self.machine)?)
    }
}

fn crashed() -> Rejection {
    Complaint::new("jmem crashed on this spec")
        .hint("that is a bug in jmem, not in the spec")
        .into()
}
