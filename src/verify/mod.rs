//! Runs a spec on a real JDK, and compares.
//!
//! ```text
//! lesson ─plan→ plain Java, and what the simulator saw ─jdk→ a real run ─compare→ findings
//!             └─what_if→ other simulated runs ─excuses→ what may differ ─┘
//! ```
//!
//! This module reads a report and never the machine, and knows nothing of terminals.

mod compare;
mod excuses;
mod jdk;
pub mod pauses;
mod plan;
mod results;
mod rewrite;
mod simulation;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use jdk::Jdk;
pub use rewrite::{JavaFile, MARK};

use crate::lesson::what_if::WhatIf;
use crate::lesson::{Failure, Lesson, Loader, Rejection, Status, Verdict, workers};
use crate::machine;
use crate::settings::{Complaint, Jvm, Target};
use compare::Comparison;
use excuses::Excuses;
use jdk::Workshop;
use plan::{Plan, Preparation};
use simulation::Simulated;

/// What a real JVM says to one claim.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Judgement {
    Confirmed,
    /// With what the JVM did instead.
    Contradicted(String),
    /// With the reason.
    NotCheckable(String),
}

/// One claim of a spec: a directive, or the output, errors or collections of its simulated run.
#[derive(Debug, Clone)]
pub struct Finding {
    pub subject: String,
    /// Only a directive has one.
    pub line: Option<u32>,
    /// Named if the spec has several.
    pub jvm: Option<Jvm>,
    pub judgement: Judgement,
}

/// One spec's result.
#[derive(Debug, Clone, Default)]
pub struct Verified {
    pub findings: Vec<Finding>,
    /// What is wrong with the spec on its own releases, whatever the JDK at hand says.
    pub failure: Option<Rejection>,
    /// The plain Java that was compiled, without the helper classes.
    pub java: Vec<JavaFile>,
    /// For each JVM, the arguments of `java` after the class path.
    pub commands: Vec<Vec<String>>,
}

/// One spec, ready for the JDK at hand.
struct Prepared {
    runs: Vec<(Jvm, Preparation)>,
    failure: Option<Rejection>,
}

/// Holds specs against one JDK.
pub struct Verifier<'a> {
    pub jdk: &'a Jdk,
    pub loader: &'a Loader,
    pub options: machine::Options,
    /// For each run of the real JVM.
    pub time_limit: Duration,
}

impl Verifier<'_> {
    /// A result for each spec, in order. The outer error is that the JDK can't be used.
    pub fn verify(&self, specs: &[PathBuf]) -> Result<Vec<Result<Verified, Rejection>>, Complaint> {
        let prepared = workers::map(specs, |spec| self.prepare(spec));
        let workshop = Workshop::new(self.jdk, self.time_limit)?;
        let ready = specs.iter().zip(&prepared).flat_map(|(spec, prepared)| {
            let runs = prepared.iter().flat_map(|it| &it.runs);
            runs.filter_map(move |(_, preparation)| match preparation {
                Preparation::Ready(plan) => Some((spec, plan)),
                Preparation::NotCheckable(_) => None,
            })
        });
        let job = |(number, (spec, plan))| Job { number, spec, plan, version: 0, refusal: None };
        let mut jobs =
            Vec::from_iter(ready.map(|(spec, plan)| (&**spec, &**plan)).enumerate().map(job));
        compile(&workshop, &mut jobs)?;
        let finish = |job: &Job| job.finish(&workshop, &|it| self.simulate(job.spec, it));
        let mut done = workers::map(&jobs, finish).into_iter();
        let results = prepared.iter().map(|prepared| {
            let Prepared { runs, failure } = match prepared {
                Ok(prepared) => prepared,
                Err(rejection) => return Ok(Err(rejection.clone())),
            };
            let mut all = Verified { failure: failure.clone(), ..Verified::default() };
            for (jvm, preparation) in runs {
                let verified = match preparation {
                    Preparation::NotCheckable(why) => Verified::not_checkable(why),
                    Preparation::Ready(_) => done.next().expect("each plan has a job")?,
                };
                all.add(verified, (runs.len() > 1).then_some(*jvm));
            }
            Ok(Ok(all))
        });
        results.collect()
    }

    fn prepare(&self, spec: &Path) -> Result<Prepared, Rejection> {
        let lesson = self.loader.open(&[spec.into()])?;
        let Failure { status, rejection } = Failure::of(&lesson, self.own_verdict(&lesson));
        if status == Status::Unusable {
            return Err(rejection);
        }
        let failure = (status == Status::Failed).then_some(rejection);
        let run = |&jvm| match plan::prepare(
            &lesson,
            Target { release: self.jdk.release, jvm },
            &self.options,
        ) {
            Err(_) if failure.is_some() => {
                Ok((jvm, Preparation::NotCheckable("it fails in jmem".into())))
            }
            preparation => preparation.map(|it| (jvm, it)),
        };
        let runs = lesson.front.jvms().iter().map(run).collect::<Result<_, _>>()?;
        Ok(Prepared { runs, failure })
    }

    fn own_verdict(&self, lesson: &Lesson) -> Verdict {
        let mut verdict = Verdict::default();
        for target in lesson.targets() {
            let settings = lesson.settings(target).map_err(|it| Verdict::unusable(it.into()));
            let result = settings.and_then(|settings| lesson.result(&settings, &self.options));
            verdict.add(result.err().unwrap_or_default());
        }
        verdict
    }

    /// A lesson can't pass between threads, so it is read again.
    fn simulate(&self, spec: &Path, what_if: &WhatIf) -> Option<Simulated> {
        let lesson = self.loader.open(&[spec.into()]).ok()?;
        let options = machine::Options { variation: what_if.variation, ..self.options.clone() };
        Some(Simulated::of(&lesson, &lesson.run_logged(&what_if.settings, &options).ok()?))
    }
}

/// The helper classes that the plain Java calls.
pub fn helpers() -> Vec<JavaFile> {
    macro_rules! files {
        ($($name:literal),*) => {
            vec![$(JavaFile::new(concat!("jmem/", $name), include_str!(concat!("java/", $name)))),*]
        };
    }
    files![
        "Compile.java",
        "CopyLoader.java",
        "Directives.java",
        "Generations.java",
        "Heap.java",
        "Query.java",
        "Regions.java",
        "Spaces.java",
        "Vm.java"
    ]
}

impl Verified {
    fn add(&mut self, run: Verified, jvm: Option<Jvm>) {
        self.findings.extend(run.findings.into_iter().map(|it| Finding { jvm, ..it }));
        self.commands.extend(run.commands);
        if self.java.is_empty() {
            self.java = run.java;
        }
    }

    fn not_checkable(why: &str) -> Self {
        let judgement = Judgement::NotCheckable(why.to_owned());
        let findings = vec![Finding {
            jvm: None,
            subject: "the whole spec".to_owned(),
            line: None,
            judgement,
        }];
        Verified { findings, ..Verified::default() }
    }
}

struct Job<'a> {
    number: usize,
    spec: &'a Path,
    plan: &'a Plan,
    /// Which of the plan's versions of the Java was compiled last.
    version: usize,
    /// What javac said against that version.
    refusal: Option<String>,
}

/// Compiles each job's first version, then the second of those that javac refused.
fn compile(workshop: &Workshop, jobs: &mut [Job]) -> Result<(), Complaint> {
    for version in [0, 1] {
        let is_due = |job: &&mut Job| {
            version < job.plan.versions.len() && (version == 0 || job.refusal.is_some())
        };
        let due: Vec<&mut Job> = jobs.iter_mut().filter(is_due).collect();
        let programs: Vec<_> =
            due.iter().map(|job| (job.number, &job.plan.versions[version][..])).collect();
        for (refusal, job) in workshop.compile(&programs)?.into_iter().zip(due) {
            (job.version, job.refusal) = (version, refusal);
        }
    }
    Ok(())
}

impl Job<'_> {
    fn finish(
        &self,
        workshop: &Workshop,
        simulate: &dyn Fn(&WhatIf) -> Option<Simulated>,
    ) -> Result<Verified, Complaint> {
        let plan = self.plan;
        let findings = match (&plan.simulated, &self.refusal) {
            (None, refusal) => vec![compare::compile_error(plan.error_line, refusal.as_deref())],
            (Some(_), Some(refusal)) => {
                Verified::not_checkable(&format!("this JDK's javac refuses it: {refusal}")).findings
            }
            (Some(simulated), None) => {
                let excuses = Excuses::new(plan, simulated, simulate);
                Comparison { plan, simulated, excuses }.findings(|selection| {
                    workshop.run(self.number, selection, &plan.arguments, &plan.input)
                })?
            }
        };
        let java = self.plan.versions[self.version].clone();
        Ok(Verified { findings, java, failure: None, commands: vec![plan.arguments.clone()] })
    }
}
