//! What the JVM is asked to log, and where.

/// A release has one of the two kinds of logging, and the other stays empty: from JDK 11 the old
/// flags that survive (`-verbose:gc`, `PrintGCDetails`, `-Xloggc`) arrive here as `-Xlog` outputs.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Logging {
    pub legacy: LegacyLog,
    /// One entry for each distinct destination.
    pub unified: Vec<UnifiedLog>,
}

impl Logging {
    /// Whether any flag asks for a log.
    pub fn is_on(&self) -> bool {
        self.legacy != LegacyLog::default() || !self.unified.is_empty()
    }
}

/// The logging flags of JDK 6 to 8.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct LegacyLog {
    /// `-verbose:gc` or `PrintGC`; also set by `PrintGCDetails` and `-Xloggc`.
    pub gc: bool,
    /// `PrintGCDetails`
    pub details: bool,
    /// `PrintTenuringDistribution`
    pub tenuring_distribution: bool,
    /// `PrintGCTimeStamps`; also set by `-Xloggc`.
    pub time_stamps: bool,
    /// `PrintGCDateStamps`
    pub date_stamps: bool,
    /// `PrintHeapAtGC`
    pub heap_at_gc: bool,
    /// `-Xloggc:FILE`; without it the GC log goes to standard output.
    pub file: Option<String>,
    /// `TraceClassLoading` or `-verbose:class`; always on standard output.
    pub class_loading: bool,
    /// `TraceClassUnloading` or `-verbose:class`
    pub class_unloading: bool,
}

/// One destination of `-Xlog`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnifiedLog {
    pub sink: Sink,
    /// In the order given; the last that matches a message decides.
    pub selections: Vec<Selection>,
    /// In the order that they are printed.
    pub decorators: Vec<Decorator>,
}

impl UnifiedLog {
    /// Whether a message with exactly these tags, such as `["gc", "heap"]`, is written here.
    pub fn enables(&self, tags: &[&str], level: Level) -> bool {
        let deciding = self.selections.iter().rev().find(|selection| selection.matches(tags));
        deciding.is_some_and(|selection| level >= selection.level)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sink {
    Stdout,
    Stderr,
    File(String),
}

/// Such as `gc+age=trace` or `gc*`. `all` is a wildcard with no tags.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection {
    pub tags: Vec<String>,
    pub wildcard: bool,
    pub level: Level,
}

impl Selection {
    fn matches(&self, tags: &[&str]) -> bool {
        (self.wildcard || self.tags.len() == tags.len())
            && self.tags.iter().all(|tag| tags.contains(&tag.as_str()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warning,
    Error,
    /// Only in a selection: no message has this level.
    Off,
}

/// A bracketed column before a message. The default is uptime, level and tags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decorator {
    Time,
    UtcTime,
    Uptime,
    TimeMillis,
    UptimeMillis,
    TimeNanos,
    UptimeNanos,
    Pid,
    Tid,
    Level,
    Tags,
}
