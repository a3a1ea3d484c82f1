//! Drawing with miette.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan};

use super::excerpt::{Excerpt, NEARBY_LINES, printable};
use super::{Diagnostic, Severity, Sources, Span};

/// Longer messages, labels and hints are cut.
const LONGEST_TEXT: usize = 4000;

/// How diagnostics look. Neither theme depends on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// No colour, for snapshots and files.
    Plain,
    /// The same text with ANSI colours.
    Coloured,
}

pub fn one(diagnostic: &Diagnostic, sources: &Sources, theme: Theme) -> String {
    let mut panels = panels(diagnostic, sources);
    if panels.is_empty() {
        panels.push(Panel::default());
    }
    let last = panels.len() - 1;
    panels[0].message = tidy(&diagnostic.message);
    panels[0].warning = diagnostic.severity == Severity::Warning;
    panels[last].hint = diagnostic.hint.as_deref().map(tidy);

    let handler = GraphicalReportHandler::new_themed(match theme {
        Theme::Plain => GraphicalTheme::unicode_nocolor(),
        Theme::Coloured => GraphicalTheme::unicode(),
    });
    let handler = handler.with_width(100).with_links(false).with_break_words(false);
    let mut text = String::new();
    for (index, panel) in panels.iter().enumerate() {
        let mut drawn = String::new();
        handler.render_report(&mut drawn, panel).expect("an excerpt holds each of its labels");
        // Only the first panel has a message to head it.
        let lines =
            drawn.lines().skip_while(|it| it.is_empty() || (index > 0 && !it.contains('╭')));
        for line in lines {
            text.push_str(line.trim_end());
            text.push('\n');
        }
    }
    text
}

/// Groups the labels that are near one another. The main label comes first.
fn panels(diagnostic: &Diagnostic, sources: &Sources) -> Vec<Panel> {
    let main = diagnostic.span.map(|span| (span, diagnostic.label.as_deref()));
    let related = diagnostic.related.iter().map(|(span, label)| (*span, Some(label.as_str())));
    let near = |a: Span, b: Span| {
        a.file == b.file && sources.line(a).abs_diff(sources.line(b)) <= NEARBY_LINES
    };
    let mut groups: Vec<Vec<(Span, Option<&str>)>> = Vec::new();
    for label in main.into_iter().chain(related).filter(|it| sources.get(it.0.file).is_some()) {
        match groups.iter_mut().find(|group| near(group[0].0, label.0)) {
            Some(group) => group.push(label),
            None => groups.push(vec![label]),
        }
    }
    groups.iter().map(|group| Panel::new(group, sources)).collect()
}

fn tidy(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    printable(kept) + if kept.len() < text.len() { "…" } else { "" }
}

/// One excerpt with its labels, in the shape that miette draws.
#[derive(Debug, Default)]
struct Panel {
    message: String,
    warning: bool,
    hint: Option<String>,
    excerpt: Option<Excerpt>,
    labels: Vec<LabeledSpan>,
}

impl Panel {
    fn new(labels: &[(Span, Option<&str>)], sources: &Sources) -> Self {
        let spans: Vec<Span> = labels.iter().map(|label| label.0).collect();
        let excerpt = Excerpt::new(&sources[spans[0].file], &spans);
        let labels = (labels.iter().zip(&excerpt.spans))
            .map(|((_, text), span)| LabeledSpan::new_with_span(text.map(tidy), span.clone()))
            .collect();
        Self { excerpt: Some(excerpt), labels, ..Self::default() }
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Panel {}

impl miette::Diagnostic for Panel {
    fn severity(&self) -> Option<miette::Severity> {
        self.warning.then_some(miette::Severity::Warning)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.hint.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
