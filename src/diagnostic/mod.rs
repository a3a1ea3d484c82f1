//! Places in source text, what is wrong there, and how that is drawn.
//!
//! This module knows nothing of Java, of files on disk or of terminals.

mod draw;
mod excerpt;
mod fault;
mod look_alike;
mod sources;

pub use draw::Theme;
pub use fault::{Details, Diagnostic, Severity};
pub use look_alike::ascii_twin;
pub use sources::{FileId, Position, Source, Sources, Span};

impl Diagnostic {
    /// The message, the label and the hint, for an editor that shows the place itself.
    pub fn in_words(&self) -> String {
        let label = self.label.iter().map(|label| format!(": {label}"));
        let hint = self.hint.iter().map(|hint| format!("\n{hint}"));
        std::iter::once(self.message.clone()).chain(label).chain(hint).collect()
    }

    /// Draws the diagnostic with its source lines. The text ends with a newline.
    pub fn render(&self, sources: &Sources, theme: Theme) -> String {
        draw::one(self, sources, theme)
    }
}

/// As many diagnostics as javac shows; the rest are counted.
pub const MOST_SHOWN: usize = 100;

/// Draws the diagnostics one after another, with a blank line between them.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, theme: Theme) -> String {
    let shown = diagnostics.iter().take(MOST_SHOWN);
    let mut drawn: Vec<String> = shown.map(|it| it.render(sources, theme)).collect();
    if diagnostics.len() > MOST_SHOWN {
        drawn.push(format!("  and {} more\n", diagnostics.len() - MOST_SHOWN));
    }
    drawn.join("\n")
}
