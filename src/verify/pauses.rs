//! Reads the collections from a detailed GC log, jmem's or a real JVM's.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Minor,
    /// Also a minor collection that a full one followed at once.
    Full,
}

/// One stop of the program for collecting, with what it left in each generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pause {
    pub kind: Kind,
    pub young_kib: u64,
    pub old_kib: u64,
}

const YOUNG: &[&str] = &["DefNew: ", "ParNew: ", "PSYoungGen: "];
const OLD: &[&str] = &["Tenured: ", "CMS: ", "ParOldGen: ", "PSOldGen: "];

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Minor => "minor",
            Kind::Full => "full",
        }
    }
}

/// Of a collector with generations that are spaces.
pub fn read(log: &str) -> Vec<Pause> {
    if log.contains("][gc") { unified(log) } else { legacy(log) }
}

pub fn kinds(log: &str) -> Vec<Kind> {
    if log.contains("Using G1") || log.contains("[Eden: ") {
        return log.lines().filter_map(region_pause).collect();
    }
    read(log).iter().map(|pause| pause.kind).collect()
}

/// Remark and Cleanup are left out, since time decides where they come.
fn region_pause(line: &str) -> Option<Kind> {
    let is =
        |unified, legacy| line.contains(unified) && line.ends_with("ms") || line.contains(legacy);
    let minor = is("Pause Young", "[GC pause").then_some(Kind::Minor);
    minor.or(is("Pause Full", "[Full GC").then_some(Kind::Full))
}

/// The size after the first arrow of `text`.
fn kib_after_arrow(text: &str) -> Option<u64> {
    text.split_once("->")?.1.split_once('K')?.0.parse().ok()
}

/// What is left in the generation that has one of these names.
fn kib_left(text: &str, names: &[&str]) -> Option<u64> {
    names.iter().find_map(|name| kib_after_arrow(text.split_once(name)?.1))
}

fn legacy(log: &str) -> Vec<Pause> {
    let pause = |text: &str| {
        let is_sizes =
            |it: &&str| it.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with("K->");
        let totals = text.split("] ").skip(1).find(is_sizes);
        let heap = kib_after_arrow(totals?)?;
        Some(match kib_left(text, OLD) {
            Some(old_kib) => {
                Pause { kind: Kind::Full, young_kib: heap.saturating_sub(old_kib), old_kib }
            }
            None => {
                let young_kib = kib_left(text, YOUNG)?;
                Pause { kind: Kind::Minor, young_kib, old_kib: heap.saturating_sub(young_kib) }
            }
        })
    };
    log.replace("[Full GC", "[GC").split("[GC").skip(1).filter_map(pause).collect()
}

/// A pause ends with the sizes of the generations, and its kind is the last one announced.
fn unified(log: &str) -> Vec<Pause> {
    let (mut kind, mut young_kib, mut pauses) = (Kind::Minor, 0, Vec::new());
    for line in log.lines() {
        if line.contains("Pause ") && line.ends_with(')') {
            kind = if line.contains("Pause Young") { Kind::Minor } else { Kind::Full };
        }
        young_kib = kib_left(line, YOUNG).unwrap_or(young_kib);
        pauses.extend(kib_left(line, OLD).map(|old_kib| Pause { kind, young_kib, old_kib }));
    }
    pauses
}

/// Such as `3 minor, 1 full, 1 minor`.
pub fn describe(kinds: &[Kind]) -> String {
    const MOST_RUNS: usize = 8;
    let run = |run: &[Kind]| format!("{} {}", run.len(), run[0].name());
    let mut runs: Vec<String> = kinds.chunk_by(|a, b| a == b).map(run).collect();
    if runs.len() > MOST_RUNS {
        runs.splice(MOST_RUNS.., [format!("… ({} in all)", kinds.len())]);
    }
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}
