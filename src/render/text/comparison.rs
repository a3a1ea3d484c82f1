//! A short table of what differs between the runs of one spec on several releases.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Page;
use crate::render::words::Language;
use crate::report::{Report, Stream};

const MOST_OUTPUT_LINES: usize = 8;

/// One topic, and what each run has to say of it.
type Row = (String, Vec<String>);

pub fn comparison(reports: &[Report], words: Language) -> String {
    let of_each = |fact: &dyn Fn(&Report) -> String| reports.iter().map(fact).collect::<Vec<_>>();
    let mut rows = output_rows(reports, words);
    rows.push((words.errors(), of_each(&|report| errors(report, words))));
    rows.push((words.garbage_collection(), of_each(&|report| collections(report, words))));
    rows.extend(answer_rows(reports, words));
    rows.retain(differs);

    let mut page = Page::default();
    page.heading(&format!("== {} ==", words.differences()));
    if rows.is_empty() {
        page.heading(&words.no_differences());
    }
    for (topic, facts) in &rows {
        page.heading(topic);
        let mut releases: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (report, fact) in reports.iter().zip(facts) {
            releases.entry(fact).or_default().push(report.setup.jdk.to_string());
        }
        let names: Vec<String> = releases.values().map(|it| it.join(", ")).collect();
        let width = names.iter().map(String::len).max().unwrap_or_default();
        for (names, fact) in names.iter().zip(releases.keys()) {
            page.line(1, &format!("JDK {names:width$}  {fact}"));
        }
    }
    page.finish()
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

/// Releases may reach different questions, so each is known by its text and how often it has come.
fn answer_rows(reports: &[Report], words: Language) -> Vec<Row> {
    let mut answers: IndexMap<(&str, usize), Vec<String>> = IndexMap::new();
    for (run, report) in reports.iter().enumerate() {
        let mut visits: FxHashMap<&str, usize> = FxHashMap::default();
        for asked in report.questions() {
            let visit = *visits.entry(&asked.question).and_modify(|it| *it += 1).or_default();
            let row = answers.entry((&asked.question, visit));
            row.or_insert_with(|| vec![words.none(); reports.len()])[run] =
                words.answer(&asked.answer);
        }
    }
    answers.into_iter().map(|((question, _), facts)| (question.into(), facts)).collect()
}

fn errors(report: &Report, words: Language) -> String {
    let mut errors: Vec<String> = report.errors().map(|thrown| thrown.summary()).collect();
    errors.dedup();
    if errors.is_empty() { words.none() } else { words.list(errors) }
}

fn collections(report: &Report, words: Language) -> String {
    let (minor, full) = report.collection_counts();
    words.collections(minor, full)
}
