//! The JVM that an exercise is set on, as commands that a student can run.

use super::listing::{self, Listing};
use crate::program::{Program, Uses};
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Caveat, Report};
use crate::settings::{Collector, Model, Settings, ToyHeap};

/// All that a reader has to know of the JVM to work the answers out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    pub sentences: Vec<String>,
    /// Those that compile and run the listing, word by word. None if no real JVM would do the same.
    pub commands: Vec<Vec<String>>,
}

impl Setting {
    /// `rests_on_startup` is whether a real JVM's own objects would change what is shown.
    pub fn of(
        settings: &Settings,
        (program, uses): (&Program, &Uses),
        report: &Report,
        listings: &[Listing],
        rests_on_startup: bool,
        words: Language,
    ) -> Setting {
        let is_real = settings.heap.is_none()
            && settings.model == Model::default()
            && listing::forces_collections(settings, uses)
            && !rests_on_startup;
        let mut setup = report.setup.clone();
        setup.flags = setup.flags.iter().map(|flag| format!("`{}`", printable(flag))).collect();
        let mut commands = Vec::new();
        if let Some(entry) = program.entry.as_ref().filter(|_| is_real) {
            let java = ["java".into()].into_iter().chain(flags(settings));
            let java = java.chain([entry.class.replace('/', ".")]).map(|word| quoted(&word));
            commands = vec![javac(listings), java.collect()];
            (setup.flags, setup.default_collector) = Default::default();
        }
        let mut sentences = vec![words.jvm(&setup)];
        sentences.extend(setup.caveats.iter().map(|&caveat: &Caveat| words.caveat(caveat)));
        sentences.extend(settings.heap.map(|toy| match (toy, settings.flags.collector()) {
            (ToyHeap::Spaces { eden, survivor, old }, collector) if collector != Collector::G1 => {
                words.toy_heap_sizes(eden, survivor, old)
            }
            _ => words.toy_regions(toy.regions().count, toy.regions().size, toy.regions().young),
        }));
        sentences.extend(settings.model.native_memory.map(|bytes| words.process_limit(bytes)));
        sentences.extend(
            settings
                .input
                .iter()
                .flat_map(|it| it.lines())
                .map(|it| words.typed_line(&printable(it))),
        );
        Setting { sentences, commands }
    }

    /// For a program that doesn't compile.
    pub fn of_compiler(settings: &Settings, listings: &[Listing]) -> Setting {
        Setting { sentences: vec![settings.release.to_string()], commands: vec![javac(listings)] }
    }
}

fn javac(listings: &[Listing]) -> Vec<String> {
    let codes = || listings.iter().map(|listing| listing.code(0));
    let mut words = vec!["javac"];
    if codes().any(|code| !code.is_ascii()) {
        words.extend(["-encoding", "UTF-8"]);
    }
    if codes().any(|code| code.lines().any(|line| line.starts_with("package "))) {
        words.extend(["-d", "."]);
    }
    words.into_iter().chain(listings.iter().map(|listing| &*listing.name)).map(quoted).collect()
}

/// The spec's own flags, after those that make any computer's JVM the one that jmem simulates.
fn flags(settings: &Settings) -> Vec<String> {
    let (given, collector) = (&settings.flags, settings.flags.collector());
    let lacks = |flag: &str| !given.given.iter().any(|it| it == flag);
    let has_workers = matches!(collector, Collector::Parallel | Collector::G1);
    let needed = [
        (given.execution.is_none(), "-Xint"),
        (lacks(collector.flag()), collector.flag()),
        (!given.has_tlabs() && lacks("-XX:-UseTLAB"), "-XX:-UseTLAB"),
        // Several threads would copy in an order of their own.
        (has_workers && given.parallel_gc_threads.is_none(), "-XX:ParallelGCThreads=1"),
        // The heap's default sizes are shares of the computer's memory.
        (
            given.max_ram.is_none() && given.initial_heap.and(given.max_heap).is_none(),
            "-XX:MaxRAM=1g",
        ),
    ];
    let needed = needed.into_iter().filter(|(is_needed, _)| *is_needed);
    needed.map(|(_, flag)| flag.to_owned()).chain(given.given.iter().cloned()).collect()
}

/// As a shell takes it.
fn quoted(word: &str) -> String {
    let word = printable(word);
    match word.chars().all(|c| c.is_alphanumeric() || "-+:=._/,".contains(c)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', "'\\''")),
    }
}
