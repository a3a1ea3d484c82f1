//! Sees to it that no `expect` or `ask` passes by never running.
//!
//! A claim may be for only some of a spec's releases, JVMs or values, so one that a run misses is looked
//! for in the spec's other runs before it counts as a failure.

use rustc_hash::FxHashSet;

use super::{Lesson, Status, Verdict};
use crate::diagnostic::{Diagnostic, Span};
use crate::machine::{self, Watch};
use crate::render::unreached;
use crate::report::{ClaimKind, Handling, Obstacle, Report, Unreached};
use crate::settings::Settings;
use crate::syntax::tree::{Directive, ExprKind, Literal};

/// What a lesson's runs have reached so far.
#[derive(Default)]
pub(super) struct Coverage {
    reached: FxHashSet<Span>,
    /// Whether every run has been made.
    is_complete: bool,
}

impl Lesson {
    /// Whether the run that gave this report went well.
    pub fn verdict(
        &self,
        settings: &Settings,
        report: &Report,
        options: &machine::Options,
    ) -> Verdict {
        let mut verdict = Verdict::of(report);
        if verdict.status != Status::Unusable {
            let missed = self.missed_claims(settings, report, options);
            verdict.status = verdict.status.max(Status::failed_if(!missed.is_empty()));
            verdict.diagnostics.extend(missed);
        }
        verdict
    }

    fn missed_claims(
        &self,
        settings: &Settings,
        report: &Report,
        options: &machine::Options,
    ) -> Vec<Diagnostic> {
        let claims = self.claims();
        let mut missed = claims.missed_in(report);
        self.cover(&claims, settings, report);
        self.search(&claims, &missed, settings, options);
        let main_died =
            report.errors().any(|it| it.handling == Handling::Uncaught && it.thread == "main");
        let coverage = self.coverage.borrow();
        // Another run is no excuse for dying before an expectation, or for hanging inside one.
        missed.retain(|it| match it.obstacle {
            Obstacle::Unfinished { .. } => true,
            Obstacle::Threw { ref thread, .. } if main_died && thread == "main" => {
                it.kind == ClaimKind::Expect || !coverage.reached.contains(&it.span)
            }
            _ => !coverage.reached.contains(&it.span),
        });
        unreached::diagnostics(&missed)
    }

    /// Values that an `expect` rules out are on no paper, so what only they reach is never checked.
    fn cover(&self, claims: &Claims, settings: &Settings, report: &Report) {
        let mut values = self.front.params().iter().zip(&settings.params);
        let is_first = values.all(|(param, (_, value))| param.value(0) == *value);
        if is_first || report.failed_expectations().next().is_none() {
            self.coverage.borrow_mut().reached.extend(claims.reached_in(report));
        }
    }

    /// Makes the spec's other runs, until each of the `missed` claims has been reached.
    fn search(
        &self,
        claims: &Claims,
        missed: &[Unreached],
        done: &Settings,
        options: &machine::Options,
    ) {
        let is_settled = || {
            let Coverage { reached, is_complete } = &*self.coverage.borrow();
            *is_complete || missed.iter().all(|it| reached.contains(&it.span))
        };
        if is_settled() {
            return;
        }
        let options = machine::Options { watch: Watch::Nothing, ..options.clone() };
        let mut targets = indexmap::IndexSet::<_>::from_iter(self.targets());
        targets.extend(&self.own_targets);
        for values in self.variants().sets {
            for &target in &targets {
                if let Ok(settings) = self.front.settings_with(target, values.clone())
                    && (target != done.target() || settings.params != done.params)
                    && let Ok(report) = self.run(&settings, &options)
                {
                    self.cover(claims, &settings, &report);
                }
                if is_settled() {
                    return;
                }
            }
        }
        self.coverage.borrow_mut().is_complete = true;
    }

    /// Against each claim of a spec that has no run.
    pub(super) fn claims_without_a_run(&self) -> Vec<Diagnostic> {
        let missed = self.claims().0.into_iter().filter_map(|(span, kind)| {
            Some(Unreached {
                text: String::new(),
                kind: kind?,
                obstacle: Obstacle::NotCompiled,
                span,
            })
        });
        unreached::diagnostics(&Vec::from_iter(missed))
    }

    /// These come from the source, since the compiler drops code under a false constant.
    pub fn claims(&self) -> Claims {
        let directives = self.units.iter().flatten().flat_map(|unit| &unit.directives);
        let claims = directives.filter_map(|(span, directive)| match &**directive {
            Directive::Expect(condition) => {
                let kind = &condition.unparenthesized().kind;
                let forbids = matches!(kind, ExprKind::Literal(Literal::Boolean(false)));
                Some((*span, (!forbids).then_some(ClaimKind::Expect)))
            }
            Directive::ExpectThrows { .. } => Some((*span, Some(ClaimKind::Expect))),
            Directive::Ask { .. } => Some((*span, Some(ClaimKind::Ask))),
            _ => None,
        });
        let mut claims: Vec<_> = claims.collect();
        claims.sort_by_key(|&(span, _)| span);
        Claims(claims)
    }
}

/// In the order of the source. `expect false;` has no kind, as it must not be reached.
pub struct Claims(Vec<(Span, Option<ClaimKind>)>);

impl Claims {
    /// The innermost claim around an instruction.
    pub fn around(&self, inner: Span) -> Option<Span> {
        let begun =
            self.0.partition_point(|(it, _)| (it.file, it.start) <= (inner.file, inner.start));
        self.0[..begun].iter().map(|&(span, _)| span).rfind(|span| span.contains(inner))
    }

    fn reached_in(&self, report: &Report) -> FxHashSet<Span> {
        let spans = report.expectations().map(|it| it.span);
        spans.chain(report.questions().map(|it| it.span)).filter_map(|it| self.around(it)).collect()
    }

    fn missed_in(&self, report: &Report) -> Vec<Unreached> {
        let reached = self.reached_in(report);
        let told: rustc_hash::FxHashMap<_, _> =
            report.unreached.iter().map(|it| (self.around(it.span), it)).collect();
        let missed =
            self.0.iter().filter_map(|&(span, kind)| match (kind?, told.get(&Some(span))) {
                (_, Some(&told)) => Some(Unreached { span, ..told.clone() }),
                _ if reached.contains(&span) => None,
                (kind, None) => Some(Unreached {
                    text: String::new(),
                    kind,
                    obstacle: Obstacle::DeadCode,
                    span,
                }),
            });
        missed.collect()
    }
}
