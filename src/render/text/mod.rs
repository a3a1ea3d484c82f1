//! A report as text, for the terminal and for snapshots.

mod comparison;
mod homes;
mod map;
mod objects;
mod output;
mod page;
mod paragraphs;
mod parting;
mod profile;
mod regions;

pub use comparison::comparison;
pub use map::{binding, label, value};

use super::words::Language;
use crate::report::{
    ClaimKind, ClassEvent, Ending, Expectation, Map, Question, Report, Shortage, Thrown, Unreached,
};
use page::Page;
use paragraphs::Paragraph;

const MOST_COPIES: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub language: Language,
    /// Off in snapshots, where a new comment must change nothing.
    pub line_numbers: bool,
}

pub fn report(report: &Report, options: &Options) -> String {
    let words = options.language;
    let mut page = Page::default();
    report.setup.title.iter().for_each(|title| page.line(0, title));
    page.line(0, &words.jvm(&report.setup));
    report.setup.caveats.iter().for_each(|&caveat| page.line(0, &words.caveat(caveat)));
    let mut writer = ReportWriter { page, report, options };
    paragraphs::of(report).iter().for_each(|paragraph| writer.paragraph(paragraph));
    writer.ending();
    writer.unreached();
    writer.page.finish()
}

/// One map by itself.
pub fn map(map: &Map, options: &Options) -> String {
    let mut page = Page::default();
    map::write(&mut page, map, options);
    page.finish()
}

struct ReportWriter<'a> {
    page: Page,
    report: &'a Report,
    options: &'a Options,
}

impl ReportWriter<'_> {
    fn paragraph(&mut self, paragraph: &Paragraph<'_>) {
        let words = self.options.language;
        match paragraph {
            Paragraph::Output(stream, text) => {
                output::write(&mut self.page, *stream, text, self.options)
            }
            Paragraph::Classes(events) => self.class_events(events),
            Paragraph::Collection(collection) => {
                self.page.heading(&words.collection(collection));
                for sentence in words.collection_effects(collection, self.report.setup.timings) {
                    self.page.line(1, &sentence);
                }
            }
            Paragraph::Placed(placed) => self.page.heading(&words.placed(placed)),
            Paragraph::Interned(string) => self.page.heading(&words.met_jvms_string(string)),
            Paragraph::Map(shown) => map::write(&mut self.page, shown, self.options),
            Paragraph::Thrown(thrown) => self.thrown(thrown),
            Paragraph::Expectations(expectations) => self.expectations(expectations),
            Paragraph::Question(question) => self.question(question),
            Paragraph::Omitted(omitted) => self.page.heading(&words.omitted(omitted)),
        }
    }

    fn unreached(&mut self) {
        let is_expect = |it: &&Unreached| it.kind == ClaimKind::Expect;
        for (index, unreached) in self.report.unreached.iter().filter(is_expect).enumerate() {
            if index == 0 {
                self.page.gap();
            }
            self.page.line(0, &self.options.language.never_reached(&unreached.text));
        }
    }

    /// A line for the successive steps of each class, and one for all further copies of it.
    fn class_events(&mut self, events: &[&ClassEvent]) {
        let words = self.options.language;
        self.page.gap();
        for of_name in events.chunk_by(|a, b| a.class == b.class) {
            let mut copies = of_name.chunk_by(|a, b| a.loader == b.loader);
            for steps in copies.by_ref().take(MOST_COPIES) {
                let loader = steps[0].loader.iter().map(|loader| words.loader(loader));
                let class =
                    loader.fold(words.class(&steps[0].class), |class, it| words.aside(&class, &it));
                let steps = words.list(steps.iter().map(|event| words.class_step(event.step)));
                self.page.line(0, &words.about(&class, &steps));
            }
            if let more @ 1.. = copies.count() {
                self.page.line(0, &words.more_copies(more as u32));
            }
        }
    }

    fn thrown(&mut self, thrown: &Thrown) {
        let words = self.options.language;
        self.page.heading(&words.thrown(thrown));
        let lines = |exhaustion| words.explanation(exhaustion, self.options.line_numbers);
        for (depth, sentence) in thrown.exhaustion.iter().flat_map(lines) {
            self.page.line(1 + depth, &sentence);
        }
    }

    fn expectations(&mut self, expectations: &[&Expectation]) {
        self.page.gap();
        for expectation in expectations {
            self.page.line(0, &self.options.language.expectation(expectation));
            for side in &expectation.sides {
                self.page.line(1, &binding(&side.text, &side.value));
            }
        }
    }

    fn question(&mut self, question: &Question) {
        let words = self.options.language;
        self.page.heading(&words.about(&words.question(), &question.question));
        self.page.line(1, &words.about(&words.answer_heading(), &words.answer(&question.answer)));
        for sentence in question.reasons.iter().flat_map(|reason| words.reason(reason)) {
            self.page.line(1, &sentence);
        }
    }

    fn ending(&mut self) {
        if let [heading, lines @ ..] = &ending(self.report, self.options.language)[..] {
            self.page.heading(heading);
            lines.iter().for_each(|line| self.page.line(1, line));
        }
        if let Ending::Stopped { holders, .. } = &self.report.ending {
            let Options { language: words, line_numbers } = *self.options;
            let lines = holders
                .iter()
                .flat_map(|it| words.retainer(it, None, Shortage::Heap, line_numbers));
            lines.for_each(|(depth, line)| self.page.line(1 + depth, &line));
        }
    }
}

/// How the run ended, then the details. Nothing if that needs no telling.
pub fn ending(report: &Report, words: Language) -> Vec<String> {
    let (heading, lines) = match &report.ending {
        Ending::Finished | Ending::Refused { .. } => return Vec::new(),
        Ending::Exited => (words.exited(report.exit_status), Vec::new()),
        Ending::DidNotStart => (words.did_not_start(), Vec::new()),
        Ending::Deadlock { waits } => {
            (words.deadlock(), waits.iter().map(|wait| words.wait(wait)).collect())
        }
        Ending::Stopped { limit, growing, steady, .. } => {
            let lines = growing.iter().map(|filler| words.still_growing(&words.filler(filler)));
            (words.stopped(*limit), lines.chain(steady.then(|| words.nothing_grows())).collect())
        }
    };
    [vec![heading], lines].concat()
}
