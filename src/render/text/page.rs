//! Indented lines of text that are safe to show on a terminal.

use crate::render::printable;

#[derive(Default)]
pub struct Page {
    text: String,
}

impl Page {
    pub fn line(&mut self, depth: usize, line: &str) {
        self.text.extend(std::iter::repeat_n("  ", depth));
        self.text.push_str(printable(line).trim_end_matches(' '));
        self.text.push('\n');
    }

    /// Facts about one thing, two spaces apart.
    pub fn facts(&mut self, depth: usize, facts: impl IntoIterator<Item = String>) {
        self.line(depth, &facts.into_iter().collect::<Vec<_>>().join("  "));
    }

    pub fn gap(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// Starts a paragraph with its first line.
    pub fn heading(&mut self, line: &str) {
        self.gap();
        self.line(0, line);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
