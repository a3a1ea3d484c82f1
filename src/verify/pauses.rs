//! Reads the kinds of collection from a detailed GC log, jmem's or a real JVM's.

/// One stop of the program for collecting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Minor,
    /// Also a minor collection that a full one followed at once.
    Full,
}

pub fn read(log: &str) -> Vec<Pause> {
    if log.contains("][gc") { unified(log) } else { legacy(log) }
}

fn legacy(log: &str) -> Vec<Pause> {
    let pause = |text: &str| {
        if text.contains("[Tenured") || text.contains("[CMS: ") {
            Some(Pause::Full)
        } else {
            (text.contains("[DefNew") || text.contains("[ParNew")).then_some(Pause::Minor)
        }
    };
    log.replace("[Full GC", "[GC").split("[GC").skip(1).filter_map(pause).collect()
}

/// A pause ends with the sizes of the generations, and its kind is the last one announced.
fn unified(log: &str) -> Vec<Pause> {
    let (mut kind, mut pauses) = (Pause::Minor, Vec::new());
    for line in log.lines() {
        if line.contains("Pause ") && line.ends_with(')') {
            kind = if line.contains("Pause Young") { Pause::Minor } else { Pause::Full };
        } else if line.contains(" DefNew: ") || line.contains(" ParNew: ") {
            pauses.push(kind);
        }
    }
    pauses
}

/// Such as `3 minor, 1 full, 1 minor`.
pub fn describe(pauses: &[Pause]) -> String {
    const MOST_RUNS: usize = 8;
    let run = |run: &[Pause]| {
        format!("{} {}", run.len(), if run[0] == Pause::Minor { "minor" } else { "full" })
    };
    let mut runs: Vec<String> = pauses.chunk_by(|a, b| a == b).map(run).collect();
    if runs.len() > MOST_RUNS {
        runs.splice(MOST_RUNS.., [format!("… ({} in all)", pauses.len())]);
    }
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}
