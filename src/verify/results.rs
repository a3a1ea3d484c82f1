//! What a real run left behind. `java/Directives.java` writes the results that are read here.

/// A result's text is whole if it has fewer bytes than this.
pub const LONGEST_TEXT: usize = 387;

/// Text as a result holds it, with a space for each control character.
pub fn on_one_line(text: &str) -> String {
    text.replace(|c| c < ' ', " ")
}

/// Which directives a run evaluates. Evaluating one can change what a later one sees.
#[derive(Debug, Clone, Copy)]
pub enum Selection {
    All,
    Only(usize),
    Nothing,
}

impl Selection {
    pub fn property(self) -> String {
        match self {
            Selection::All => "-Djmem.claim=-1".to_owned(),
            Selection::Only(claim) => format!("-Djmem.claim={claim}"),
            Selection::Nothing => "-Djmem.claim=-2".to_owned(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct RealRun {
    /// Nothing if it was stopped at the time limit.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub log: String,
}

/// One thing that a directive came to. In a loop it can come to several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome<'a> {
    Held,
    /// With what its queries answered.
    Failed(&'a str),
    Answered(&'a str),
    /// The expected throwable, with its message.
    Caught(&'a str),
    NothingThrown,
    /// Another throwable, by its class.
    Threw(&'a str),
    /// A query that a real JVM can't answer, with the reason.
    Unknown(&'a str),
}

/// What the launcher or the JVM says when no code of the program has run.
const REFUSALS: [&str; 3] = [
    "Error occurred during initialization of ",
    "Error: Could not create the Java Virtual Machine",
    "Error: Could not find or load main class",
];

impl RealRun {
    /// All that it wrote, on one line.
    pub fn words(&self) -> String {
        let lines = self.stdout.lines().chain(self.stderr.lines()).map(str::trim);
        Vec::from_iter(lines.filter(|line| !line.is_empty()).take(8)).join(" / ")
    }

    /// Its own words, if the JVM didn't start.
    pub fn refusal_to_start(&self) -> Option<String> {
        let mut lines = self.stdout.lines().chain(self.stderr.lines());
        let is_refusal = |line: &str| REFUSALS.iter().any(|start| line.starts_with(start));
        (self.status != Some(0) && lines.any(is_refusal)).then(|| self.words())
    }

    pub fn outcomes(&self, claim: usize) -> Vec<Outcome<'_>> {
        let number = format!("{claim:06} ");
        let lines = self.stderr.split('\u{1}').skip(1).filter_map(|rest| rest.lines().next());
        lines
            .filter_map(|line| {
                let (kind, rest) = line.split_at_checked(1)?;
                let text = rest.strip_prefix(&number)?;
                Some(match kind {
                    "T" => Outcome::Held,
                    "F" => Outcome::Failed(text),
                    "A" => Outcome::Answered(text),
                    "C" => Outcome::Caught(text),
                    "N" => Outcome::NothingThrown,
                    "E" => Outcome::Threw(text),
                    _ => Outcome::Unknown(text),
                })
            })
            .collect()
    }
}

/// Each uncaught error in a standard error stream, as `"thread" class: message`, sorted.
pub fn uncaught(stderr: &str) -> Vec<String> {
    let error = |line: &str| {
        // On a full heap, the JVM can't print the usual line.
        if let Some((class, thread)) =
            line.split_once(" thrown from the UncaughtExceptionHandler in thread ")
        {
            return Some(format!("{thread} {}", class.strip_prefix("Exception: ")?));
        }
        let (_, error) = line.split_once("Exception in thread ")?;
        Some(error.to_owned())
            .filter(|error| !error.trim_end().ends_with('"') || error.contains(": "))
    };
    let mut errors: Vec<String> = stderr.lines().filter_map(error).collect();
    errors.sort();
    errors
}
