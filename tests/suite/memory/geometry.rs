//! The sizes of the spaces, and what the JVM says about flags that don't fit together.

use std::fmt::Write;

use jmem::memory::Memory;
use jmem::report::map::SpaceName;
use rayon::prelude::*;

use super::{REFERENCE_FLAGS, samples, settings};
use crate::support::{JDKS, finish, jdk_tool};

/// Any warnings, and then the failure or the KiB of Eden, a survivor, old and the largest old.
fn outcome(jdk: u32, flags: &str) -> String {
    let (warnings, result) = match Memory::new(&settings(jdk, flags)) {
        Ok(memory) => {
            let heap = memory.summary();
            let sizes = [
                heap.space(SpaceName::Eden).capacity,
                heap.space(SpaceName::From).capacity,
                heap.space(SpaceName::Old).capacity,
                heap.old_max,
            ];
            (memory.warnings().to_vec(), format!("{:?}", sizes.map(|size| size / 1024)))
        }
        Err(failure) => (failure.warnings, failure.message),
    };
    warnings
        .iter()
        .map(|warning| format!("{}\n", without_prefix(&warning.text)))
        .collect::<String>()
        + &result
}

fn without_prefix(warning: &str) -> &str {
    warning.split_once("warning: ").or(warning.split_once("] ")).unwrap().1
}

fn real_outcome(jdk: u32, flags: &str) -> String {
    let log = if jdk <= 8 { "-XX:+PrintGCDetails" } else { "-Xlog:gc+exit*" };
    let mut java = jdk_tool(jdk, "java");
    let ran = finish(java.args(REFERENCE_FLAGS).args(flags.split(' ')).args([log, "-version"]));
    let text = ran.stderr + &ran.stdout;
    let warnings =
        text.lines().filter(|line| line.contains("NewSize") && !line.contains("GC triggered"));
    let warnings: String = warnings.map(|line| format!("{}\n", without_prefix(line))).collect();
    // Two of the JVM's threads may give up at once, and then their messages interleave.
    if let Some(start) = text.find("GC triggered") {
        return warnings + text[start..].split_inclusive("K.").next().unwrap();
    }
    if let Some((_, message)) = text.split_once("initialization of VM\n") {
        return warnings + message.lines().next().unwrap();
    }
    let line = |marks: &[&str]| {
        text.lines().find(|line| marks.iter().any(|mark| line.contains(mark))).unwrap()
    };
    let kib = |line: &str| {
        line.split_once("K,").unwrap().0.rsplit(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let old = line(&[" tenured generation", " Tenured  ", " ParOldGen "]);
    let addresses: Vec<u64> =
        old.split("0x").skip(1).map(|hex| u64::from_str_radix(&hex[..16], 16).unwrap()).collect();
    let sizes = [
        kib(line(&["eden space"])),
        kib(line(&["from space"])),
        kib(old),
        (addresses[2] - addresses[0]) / 1024,
    ];
    format!("{warnings}{sizes:?}")
}

/// Flags that take each of the sizing rules' turns.
const TELLING_FLAGS: [&str; 16] = [
    "-Xms20m -Xmx20m -Xmn10m",
    "-Xms10m -Xmx10m -Xmn6m",
    "-Xmx256m",
    "-Xms5m -Xmx33m -XX:NewRatio=3 -XX:SurvivorRatio=3",
    "-Xms20m -Xmx64m -XX:NewSize=6m -XX:MaxNewSize=6500k",
    "-Xms64m",
    "-Xms32m -Xmx16m",
    "-Xmx1m",
    "-Xms512k",
    "-Xms10m -Xmx64m -XX:NewSize=12m",
    "-Xms20m -Xmx20m -Xmn20m",
    "-Xms64m -Xmx64m -XX:NewSize=16m -XX:MaxNewSize=8m",
    "-Xmx20m -Xmn64k",
    "-Xmx20m -Xmn256k",
    "-Xmx20m -Xmn1m",
    "-Xms30g -Xmx30g",
];

#[test]
fn sizes_and_refusals() {
    let mut table = String::new();
    for flags in TELLING_FLAGS {
        writeln!(table, "{flags}").unwrap();
        for alike in JDKS.chunk_by(|&a, &b| outcome(a, flags) == outcome(b, flags)) {
            writeln!(table, "  {alike:?}: {}", outcome(alike[0], flags).replace('\n', "\n    "))
                .unwrap();
        }
    }
    insta::assert_snapshot!(table);
}

fn random_flags(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let max = random.u64(8..200);
    let mut flags = vec![format!("-Xmx{max}m")];
    let choices = [
        format!("-Xms{}m", random.u64(4..=max)),
        format!("-XX:NewSize={}k", random.u64(2000..max * 700)),
        format!("-XX:MaxNewSize={}k", random.u64(2000..max * 1100)),
        format!("-XX:NewRatio={}", random.u64(1..5)),
        format!("-XX:SurvivorRatio={}", random.u64(1..12)),
    ];
    flags.extend(choices.into_iter().filter(|_| random.bool()));
    flags.join(" ")
}

#[test]
#[ignore = "needs JDKs"]
fn sizes_and_refusals_are_those_of_real_jvms() {
    // The last of the telling flags asks for more memory than a test machine may have.
    let telling = TELLING_FLAGS[..TELLING_FLAGS.len() - 1].iter().map(|&flags| flags.to_owned());
    let serial = telling.chain((0..samples()).map(random_flags)).map(|it| it + " -XX:+UseSerialGC");
    let parallel = (0..samples()).map(|seed| random_flags(seed) + " -XX:+UseParallelGC");
    let all: Vec<String> = serial.chain(parallel).collect();
    let runs: Vec<_> =
        JDKS.into_iter().flat_map(|jdk| all.iter().map(move |flags| (jdk, flags))).collect();
    let differences: Vec<String> = (runs.par_iter())
        .filter_map(|&(jdk, flags)| {
            let (wanted, got) = (real_outcome(jdk, flags), outcome(jdk, flags));
            (wanted != got).then(|| format!("JDK {jdk} {flags}: want {wanted:?}, got {got:?}"))
        })
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
