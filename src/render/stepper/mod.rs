//! The stepper: one offline page that plays a run forwards and back.
//!
//! All that the page says and draws is made here. Its script only picks what to show.
//!
//! | Module | Job |
//! | --- | --- |
//! | `scenes` | What the page says at each step |
//! | `code`, `figures`, `panel`, `chart` | Its panes |
//! | `pool` | Keeps its data small |

mod chart;
mod code;
mod figures;
mod panel;
mod pool;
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

/// More failures than this would crowd the header. **Go to…** lists them all.
const MOST_FAILURES: usize = 3;

#[derive(Template)]
#[template(path = "stepper/page.html")]
struct Page<'a> {
    language: &'static str,
    title: String,
    /// The JVM, how it differs from a real one, and what the page leaves out.
    remarks: Vec<String>,
    failures: &'a [scenes::Failure],
    labels: IndexMap<&'static str, String>,
    figure_colours: &'static str,
    chart: &'a chart::Chart,
    /// Safe inside a `script` element.
    json: String,
}

/// What the script reads. `templates/stepper/script.js` describes the same types.
#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    play: &'a scenes::Play<'a>,
    files: Vec<code::File>,
    methods: Vec<code::Method>,
    /// The one that the author chose.
    view: &'static str,
}

/// The page for a run that watched every op. Any other run gives just its output and its end.
pub fn page(report: &Report, program: &Program, sources: &Sources, words: Language) -> String {
    let no_trace = Trace::default();
    let trace = report.trace.as_ref().unwrap_or(&no_trace);
    let mut code = code::Code::new(program, sources);
    let chart = chart::Chart::of(trace, words);
    let play = scenes::play(report, trace, &chart, &mut code, words);
    let (files, methods) = code.finish();

    let mut remarks = vec![words.jvm(&report.setup)];
    remarks.extend(report.setup.caveats.iter().map(|&caveat| words.caveat(caveat)));
    remarks.extend(words.all_gaps(play.left_out));
    let title = report.setup.title.as_ref().or(files.first().map(|file| &file.name));
    let title = printable(title.map_or("jmem", String::as_str)).into_owned();

    let view = trace.steps.first().map(|step| step.state.map.view).unwrap_or_default();
    let data = Data { play: &play, files, methods, view: figures::view_name(view) };
    let json = serde_json::to_string(&data).expect("the data has only strings as keys");
    let page = Page {
        language: words.tag(),
        title,
        remarks,
        failures: &play.failures[..play.failures.len().min(MOST_FAILURES)],
        labels: words.stepper_labels().into_iter().collect(),
        figure_colours: figure::DARK,
        chart: &chart,
        json: json.replace('<', "\\u003c"),
    };
    page.render().expect("the template writes only text")
}
