//! Why a flag can't be used.

use crate::settings::Complaint;

/// A fault in one of a list of flags.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FlagError {
    /// The flag's position in the list.
    pub index: usize,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The real JVM wouldn't start.
    Rejected { failure: LaunchFailure, hint: Option<String> },
    /// jmem won't run with it, whatever the real JVM would do.
    Refused(Complaint),
}

impl From<LaunchFailure> for Fault {
    fn from(failure: LaunchFailure) -> Fault {
        Fault::Rejected { failure, hint: None }
    }
}

impl From<Complaint> for Fault {
    fn from(complaint: Complaint) -> Fault {
        Fault::Refused(complaint)
    }
}

/// What the `java` launcher prints before it exits with status 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LaunchFailure {
    /// The words that are about the flag.
    pub reason: String,
    stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Launch,
    Announced,
    Initialization,
}

impl LaunchFailure {
    /// The reason is on standard error.
    pub fn at_launch(reason: String) -> LaunchFailure {
        LaunchFailure { reason, stage: Stage::Launch }
    }

    /// The reason is on standard output, and the launcher's farewell on standard error.
    pub fn announced(reason: String) -> LaunchFailure {
        LaunchFailure { reason, stage: Stage::Announced }
    }

    /// Everything is on standard output.
    pub fn during_initialization(reason: String) -> LaunchFailure {
        LaunchFailure { reason, stage: Stage::Initialization }
    }

    pub fn hinting(self, hint: impl Into<String>) -> Fault {
        Fault::Rejected { failure: self, hint: Some(hint.into()) }
    }

    pub fn stdout(&self) -> String {
        match self.stage {
            Stage::Launch => String::new(),
            Stage::Announced => format!("\n{}\n", self.reason),
            Stage::Initialization => {
                format!("Error occurred during initialization of VM\n{}\n", self.reason)
            }
        }
    }

    pub fn stderr(&self) -> String {
        const FAREWELL: &str = "Error: Could not create the Java Virtual Machine.\n\
                                Error: A fatal exception has occurred. Program will exit.\n";
        match self.stage {
            Stage::Launch => format!("{}\n{FAREWELL}", self.reason),
            Stage::Announced => FAREWELL.into(),
            Stage::Initialization => String::new(),
        }
    }
}
