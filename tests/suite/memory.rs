//! The runtime data areas and their collectors.

mod areas;
mod collectors;
mod g1;
mod g1_logs;
mod generated;
mod geometry;
mod layout;
mod logs;
mod parallel;

use jmem::settings::{Release, Settings, flags};

fn settings(jdk: u32, words: &str) -> Settings {
    let mut settings = Settings::new(Release::from_number(jdk).unwrap());
    let words: Vec<String> = words.split_whitespace().map(str::to_owned).collect();
    flags::apply(&words, &mut settings).unwrap_or_else(|error| panic!("{words:?}: {error:?}"));
    settings
}

/// The releases that `JMEM_JDKS` has a JDK for.
fn installed_jdks() -> Vec<u32> {
    let folder =
        std::env::var_os("JMEM_JDKS").expect("JMEM_JDKS names a folder of JDKs by release");
    let installed = |jdk: &u32| std::path::Path::new(&folder).join(jdk.to_string()).exists();
    let jdks: Vec<u32> = Release::ALL.map(Release::number).into_iter().filter(installed).collect();
    assert!(!jdks.is_empty(), "no JDK in {folder:?}");
    jdks
}

/// How many random samples to hold against each JDK: `JMEM_SAMPLES`, or a few.
fn samples() -> u64 {
    std::env::var("JMEM_SAMPLES").map_or(18, |count| count.parse().unwrap())
}

/// The JVM that every number is held against, but for its collector.
const REFERENCE_FLAGS: [&str; 3] = ["-Xint", "-XX:-UseTLAB", "-XX:MaxRAM=1g"];
