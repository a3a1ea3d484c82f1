//! The runtime data areas and their collectors.

mod areas;
mod collectors;
mod g1;
mod g1_logs;
mod generated;
mod geometry;
mod layout;
mod lineage;
mod logs;
mod parallel;

use jmem::settings::{Release, Settings, flags};

fn settings(jdk: u32, words: &str) -> Settings {
    let mut settings = Settings::new(Release::from_number(jdk).unwrap());
    let words: Vec<String> = words.split_whitespace().map(str::to_owned).collect();
    flags::apply(&words, &mut settings).unwrap_or_else(|error| panic!("{words:?}: {error:?}"));
    settings
}

/// How many random samples to hold against each JDK: `JMEM_SAMPLES`, or a few.
fn samples() -> u64 {
    std::env::var("JMEM_SAMPLES").map_or(18, |count| count.parse().unwrap())
}

/// The JVM that every number is held against, but for its collector.
const REFERENCE_FLAGS: [&str; 3] = ["-Xint", "-XX:-UseTLAB", "-XX:MaxRAM=1g"];
