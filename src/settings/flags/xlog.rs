//! The syntax of `-Xlog:selections:output:decorators:options`.

use super::Fault;
use super::launch::not_modelled;
use crate::settings::Complaint;
use crate::settings::log::{Decorator, Level, Selection, Sink, UnifiedLog};

/// The tags of the messages that jmem writes.
const TAGS: [&str; 16] = [
    "gc",
    "age",
    "coops",
    "cpu",
    "ergo",
    "exit",
    "heap",
    "init",
    "metaspace",
    "phases",
    "promotion",
    "start",
    "task",
    "class",
    "load",
    "unload",
];

const LEVELS: [(&str, Level); 6] = [
    ("trace", Level::Trace),
    ("debug", Level::Debug),
    ("info", Level::Info),
    ("warning", Level::Warning),
    ("error", Level::Error),
    ("off", Level::Off),
];

const DECORATORS: [(&str, &str, Decorator); 11] = [
    ("time", "t", Decorator::Time),
    ("utctime", "utc", Decorator::UtcTime),
    ("uptime", "u", Decorator::Uptime),
    ("timemillis", "tm", Decorator::TimeMillis),
    ("uptimemillis", "um", Decorator::UptimeMillis),
    ("timenanos", "tn", Decorator::TimeNanos),
    ("uptimenanos", "un", Decorator::UptimeNanos),
    ("pid", "p", Decorator::Pid),
    ("tid", "ti", Decorator::Tid),
    ("level", "l", Decorator::Level),
    ("tags", "tg", Decorator::Tags),
];

const USUAL_DECORATORS: [Decorator; 3] = [Decorator::Uptime, Decorator::Level, Decorator::Tags];

/// Obeys what follows `-Xlog:`.
pub fn configure(logs: &mut Vec<UnifiedLog>, text: &str) -> Result<(), Fault> {
    if text == "disable" {
        logs.clear();
        return Ok(());
    }
    let (selections, rest) = text.split_once(':').unwrap_or((text, ""));
    let (output, rest) = split_output(rest);
    let decorators = rest.split_once(':').map_or(rest, |(decorators, _rotation)| decorators);
    let selections = selections.split(',').map(selection).collect::<Result<_, _>>()?;
    add(
        logs,
        UnifiedLog { sink: sink(output), selections, decorators: decorator_list(decorators)? },
    );
    Ok(())
}

/// What `PrintGC`, `PrintGCDetails` and `-Xloggc` come to.
pub fn log_collections(logs: &mut Vec<UnifiedLog>, details: bool, file: Option<String>) {
    let selection = Selection { tags: vec!["gc".into()], wildcard: details, level: Level::Info };
    let sink = file.as_deref().map_or(Sink::Stdout, sink);
    add(
        logs,
        UnifiedLog { sink, selections: vec![selection], decorators: USUAL_DECORATORS.into() },
    );
}

fn add(logs: &mut Vec<UnifiedLog>, new: UnifiedLog) {
    match logs.iter_mut().find(|log| log.sink == new.sink) {
        Some(log) => {
            log.selections.extend(new.selections);
            log.decorators = new.decorators;
        }
        None => logs.push(new),
    }
}

/// Splits at the first colon that is neither in quotes nor part of a Windows drive.
fn split_output(text: &str) -> (&str, &str) {
    let mut quoted = false;
    for (at, c) in text.char_indices() {
        quoted ^= c == '"';
        if c == ':' && !quoted && !text[at + 1..].starts_with(['\\', '/']) {
            return (&text[..at], &text[at + 1..]);
        }
    }
    (text, "")
}

fn sink(output: &str) -> Sink {
    match output {
        "" | "stdout" => Sink::Stdout,
        "stderr" => Sink::Stderr,
        _ => Sink::File(output.strip_prefix("file=").unwrap_or(output).trim_matches('"').into()),
    }
}

fn selection(text: &str) -> Result<Selection, Fault> {
    let (tags, level) = text.split_once('=').unwrap_or((text, "info"));
    let Some(&(_, level)) = LEVELS.iter().find(|(name, _)| name.eq_ignore_ascii_case(level)) else {
        return Err(Complaint::unknown("log level", level, LEVELS.map(|(name, _)| name)).into());
    };
    if tags == "all" && level > Level::Info {
        return Ok(Selection { tags: Vec::new(), wildcard: true, level });
    }
    let wildcard = tags.ends_with('*');
    let tags: Vec<_> = tags.trim_end_matches('*').split('+').map(str::to_ascii_lowercase).collect();
    if level != Level::Off && !tags.iter().all(|tag| TAGS.contains(&tag.as_str())) {
        let why = format!("The tags that jmem logs are {}", TAGS.join(", "));
        return Err(not_modelled(&format!("-Xlog:{text}"), &why));
    }
    Ok(Selection { tags, wildcard, level })
}

fn decorator_list(text: &str) -> Result<Vec<Decorator>, Complaint> {
    let named = |word: &str| {
        let row = DECORATORS.iter().find(|(long, short, _)| word == *long || word == *short);
        row.map(|row| row.2)
            .ok_or_else(|| Complaint::unknown("log decorator", word, DECORATORS.map(|row| row.0)))
    };
    let mut decorators = match text {
        "" => USUAL_DECORATORS.into(),
        "none" => Vec::new(),
        _ => text.split(',').map(named).collect::<Result<_, _>>()?,
    };
    decorators.sort();
    decorators.dedup();
    Ok(decorators)
}
