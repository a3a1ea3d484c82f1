//! A short table of what differs between the runs of one spec on several releases or JVMs.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Page;
use super::parting::first_difference;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Ending, Report, Setup, Stream};

const MOST_OUTPUT_LINES: usize = 8;

/// One topic, and what each run has to say of it.
type Row = (String, Vec<String>);

pub fn comparison(reports: &[Report], words: Language) -> String {
    let of_each = |fact: &dyn Fn(&Report) -> String| reports.iter().map(fact).collect::<Vec<_>>();
    let mut rows = output_rows(reports, words);
    rows.push((words.errors(), of_each(&|report| errors(report, words))));
    rows.push((words.garbage_collection(), of_each(&|report| collections(report, words))));
    rows.extend(answer_rows(reports, words));
    rows.extend(super::homes::rows(reports, words));
    rows.retain(differs);

    let pairs = Vec::from_iter(rivals(reports));
    let mut table = Table { page: Page::default(), reports };
    let title =
        if pairs.is_empty() { words.differences() } else { words.differences_between_jvms() };
    table.page.heading(&format!("== {title} =="));
    for &pair in &pairs {
        let runs = pair.map(|run| &reports[run]);
        if runs.iter().any(|it| matches!(it.ending, Ending::DidNotStart)) {
            continue;
        }
        let heaps = runs.map(|it| words.starting_heap(&it.setup, &it.decisions));
        if heaps[0] != heaps[1] {
            table.row(&words.heap_at_start(), pair.into_iter().zip(heaps));
        }
        if let Some((topic, sides)) = first_difference(runs, words) {
            table.row(&topic, pair.into_iter().zip(sides.map(|lines| lines.join("\n"))));
        }
    }
    if rows.is_empty() {
        table.page.heading(&words.no_differences());
    }
    for (topic, facts) in rows {
        table.row(&topic, facts.into_iter().enumerate());
    }
    table.page.finish()
}

/// Each later run of a release, after the first of that release.
fn rivals(reports: &[Report]) -> impl Iterator<Item = [usize; 2]> {
    reports.iter().enumerate().filter_map(|(run, report)| {
        Some([reports[..run].iter().position(|it| it.setup.jdk == report.setup.jdk)?, run])
    })
}

struct Table<'a> {
    page: Page,
    reports: &'a [Report],
}

impl Table<'_> {
    /// Runs with the same fact share its lines.
    fn row(&mut self, topic: &str, facts: impl Iterator<Item = (usize, String)>) {
        self.page.heading(topic);
        let mut sharers: IndexMap<String, Vec<String>> = IndexMap::new();
        facts.for_each(|(run, fact)| sharers.entry(fact).or_default().push(self.name(run)));
        let prefix = if self.varies(|it| it.jdk) { "JDK " } else { "" };
        let names = Vec::from_iter(sharers.values().map(|it| format!("{prefix}{}", it.join(", "))));
        let width = names.iter().map(String::len).max().unwrap_or_default();
        for (names, fact) in names.iter().zip(sharers.keys()) {
            let names = std::iter::once(&**names).chain(std::iter::repeat(""));
            for (names, line) in names.zip(fact.split('\n')) {
                self.page.line(1, &format!("{names:width$}  {line}"));
            }
        }
    }

    /// As much as tells the run from the others.
    fn name(&self, run: usize) -> String {
        let setup = &self.reports[run].setup;
        let release = self.varies(|it| it.jdk).then(|| setup.jdk.to_string());
        let jvm = match self.varies(|it| it.jvm) {
            true => Some(setup.jvm.name().to_owned()),
            false => rivals(self.reports).next().map(|_| setup.collector.clone()),
        };
        Vec::from_iter(release.into_iter().chain(jvm)).join(" ")
    }

    fn varies<T: PartialEq>(&self, part: fn(&Setup) -> T) -> bool {
        self.reports.iter().any(|it| part(&it.setup) != part(&self.reports[0].setup))
    }
}

fn differs((_, facts): &Row) -> bool {
    facts.iter().any(|fact| *fact != facts[0])
}

fn output_rows(reports: &[Report], words: Language) -> Vec<Row> {
    let outputs: Vec<String> = reports.iter().map(|report| report.output(Stream::Out)).collect();
    let lines: Vec<Vec<&str>> = outputs.iter().map(|output| output.lines().collect()).collect();
    let longest = lines.iter().map(Vec::len).max().unwrap_or_default();
    let row = |index: usize| {
        let line =
            |run: &Vec<&str>| run.get(index).map_or_else(|| words.none(), |&it| it.to_owned());
        (words.output_line(index + 1), lines.iter().map(line).collect())
    };
    (0..longest).map(row).filter(differs).take(MOST_OUTPUT_LINES).collect()
}

/// Runs may reach different questions, so each is known by its text and how often it has come.
fn answer_rows(reports: &[Report], words: Language) -> Vec<Row> {
    let mut answers: IndexMap<(&str, usize), Vec<String>> = IndexMap::new();
    for (run, report) in reports.iter().enumerate() {
        let mut visits: FxHashMap<&str, usize> = FxHashMap::default();
        for asked in report.questions() {
            let visit = *visits.entry(&asked.question).and_modify(|it| *it += 1).or_default();
            let row = answers.entry((&asked.question, visit));
            row.or_insert_with(|| vec![words.none(); reports.len()])[run] =
                printable(&words.answer(&asked.answer)).into();
        }
    }
    answers.into_iter().map(|((question, _), facts)| (question.into(), facts)).collect()
}

fn errors(report: &Report, words: Language) -> String {
    let mut errors: Vec<String> =
        report.errors().map(|thrown| printable(&thrown.summary()).into()).collect();
    errors.dedup();
    if errors.is_empty() { words.none() } else { words.list(errors) }
}

fn collections(report: &Report, words: Language) -> String {
    let (minor, full) = report.collection_counts();
    words.collections(minor, full)
}
