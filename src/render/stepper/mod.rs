//! The stepper: one offline page that plays a run forwards and back.
//!
//! All that the page says and draws is made here. Its script only picks what to show.

mod chart;
mod code;
mod lives;
mod phases;
mod scenes;

use askama::Template;
use indexmap::IndexMap;
use serde::Serialize;

use super::words::Language;
use super::{figure, printable};
use crate::diagnostic::Sources;
use crate::program::Program;
use crate::report::Report;
use crate::report::trace::Trace;

#[derive(Template)]
#[template(path = "stepper/page.html")]
struct Page {
    language: &'static str,
    title: String,
    /// The JVM, how it differs from a real one, and what the page leaves out.
    remarks: Vec<String>,
    labels: IndexMap<&'static str, String>,
    figure_defs: &'static str,
    strips: Vec<chart::Strip>,
    /// The path of the ticks that mark collections.
    ticks: String,
    columns: usize,
    axis: String,
    /// Safe inside a `script` element.
    json: String,
}

/// What the script reads. `templates/stepper/script.js` describes the same types.
#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    play: &'a scenes::Play,
    files: Vec<code::File>,
    methods: Vec<code::Method>,
    lives: Vec<lives::Story>,
    columns: usize,
}

/// The page for a run that watched every op. Any other run gives just its output and its end.
pub fn page(report: &Report, program: &Program, sources: &Sources, words: Language) -> String {
    let no_trace = Trace::default();
    let trace = report.trace.as_ref().unwrap_or(&no_trace);
    let mut code = code::Code::new(program, sources);
    let (play, chart) = scenes::play(report, trace, &mut code, words);
    let (files, methods) = code.finish();

    let mut remarks = vec![words.jvm(&report.setup)];
    remarks.extend(report.setup.caveats.iter().map(|&caveat| words.caveat(caveat)));
    remarks.extend(words.all_gaps(play.left_out));
    let title = report.setup.title.as_ref().or(files.first().map(|file| &file.name));
    let title = printable(title.map_or("jmem", String::as_str)).into_owned();

    let (lives, columns) = (lives::stories(trace, words), chart.columns());
    let data = Data { play: &play, files, methods, lives, columns };
    let json = serde_json::to_string(&data).expect("the data has only strings as keys");
    let page = Page {
        language: words.tag(),
        title,
        remarks,
        labels: words.stepper_labels().into_iter().collect(),
        figure_defs: figure::DEFS,
        strips: chart.strips(words),
        ticks: chart.ticks(),
        columns,
        axis: words.chart_axis(),
        json: json.replace('<', "\\u003c"),
    };
    page.render().expect("the template writes only text")
}
