//! What is wrong, as data. The build script shares this file, and does without miette.

use super::Span;

/// One thing that is wrong: what, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

/// The parts of a [`Diagnostic`], boxed so that a `Result` holding one stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Whether the work can go on.
    pub severity: Severity,
    /// What is wrong: lower case, no full stop, code in backticks.
    pub message: String,
    /// Where. Only a fault outside every file, such as a command-line flag, has no span.
    pub span: Option<Span>,
    /// A few words under the span.
    pub label: Option<String>,
    /// What to try.
    pub hint: Option<String>,
    /// Other code that explains the fault, in any file.
    pub related: Vec<(Span, String)>,
    /// Whether it tells of something that jmem lacks, in code that may well be good Java.
    pub is_gap: bool,
}

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input can't be used, or an expectation failed.
    Error,
    /// The work goes on.
    Warning,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::unplaced(message).at(span)
    }

    /// An error that belongs to no place in a file.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            label: None,
            hint: None,
            related: Vec::new(),
            is_gap: false,
        }))
    }

    /// Places the diagnostic at `span`.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Lowers the diagnostic to a warning.
    #[must_use]
    pub fn warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    /// Marks it as jmem's gap or limit, and not the user's mistake.
    #[must_use]
    pub fn gap(mut self) -> Self {
        self.0.is_gap = true;
        self
    }

    /// Sets the words under the span.
    #[must_use]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Sets what to try.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Points at other code. A span that the drawn sources lack, such as the library's, is
    /// left out of the drawing.
    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.related.push((span, label.into()));
        self
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
