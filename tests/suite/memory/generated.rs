//! Random programs with random flags, run on jmem and on real JVMs.
//!
//! `JMEM_SAMPLES` says how many, and `JMEM_FIRST_SEED` which. `JMEM_KEEP` names a folder to leave
//! them in; the real JVMs' results that are there already are used again.

mod samples;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use samples::{Sample, Setting};

use crate::recorded::{Pause, log_flags, pauses, pauses_agree, region_pauses};
use crate::support::{JDKS, command, finish, jdk_tool};

/// The exit status and the collections of one run.
struct Run {
    status: i32,
    pauses: Vec<Pause>,
}

impl Run {
    /// Runs `java` in `folder`, unless that holds a finished run.
    fn of(java: &mut Command, jdk: u32, sample: &Sample, main: &Path, folder: &Path) -> Run {
        let (status, log) = (folder.join("status"), folder.join("gc.log"));
        if !status.exists() {
            fs::create_dir_all(folder).unwrap();
            let ran =
                finish(java.current_dir(folder).args(&sample.flags).args(log_flags(jdk)).arg(main));
            assert!(matches!(ran.status, 0 | 1 | 3), "{java:?}: {}{}", ran.stdout, ran.stderr);
            fs::write(&status, ran.status.to_string()).unwrap();
        }
        let [status, log] = [status, log].map(|file| fs::read_to_string(file).unwrap());
        let by_regions = region_pauses(&log).into_iter().map(|pause| (pause, 0, 0));
        let pauses = if log.contains("Using G1") { by_regions.collect() } else { pauses(&log) };
        Run { status: status.parse().unwrap(), pauses }
    }

    /// Where the other run first departs from this one, if it does.
    fn departure(&self, other: &Run) -> Option<String> {
        if self.status == other.status && pauses_agree(&self.pauses, &other.pauses) {
            return None;
        }
        let pairs = self.pauses.chunks(1).zip(other.pauses.chunks(1));
        let same = pairs.take_while(|(a, b)| pauses_agree(a, b)).count();
        let (wanted, got) = (self.pauses.get(same), other.pauses.get(same));
        Some(format!("collection {same}: want {wanted:?}, got {got:?}"))
    }

    /// Parallel: minor and full counts within 1 or 20%. G1: all pauses within 2 or 10%.
    fn is_close_to(&self, other: &Run) -> bool {
        let count = |run: &Run, kind| run.pauses.iter().filter(|it| it.0.starts_with(kind)).count();
        let within = |kind, least: usize, percent: usize| {
            let wanted = count(self, kind);
            wanted.abs_diff(count(other, kind)) <= least.max(wanted * percent / 100)
        };
        let by_regions = count(self, "Full") > 0;
        if by_regions { within("", 2, 10) } else { within("minor", 1, 20) && within("full", 1, 20) }
    }
}

#[derive(Default)]
struct Score {
    /// The samples on which two runs of the real JVM agree.
    repeatable: usize,
    /// Those of them on which jmem agrees too, and on which its counts are close.
    same: usize,
    close: usize,
    /// Of all samples, those on which its counts are close.
    close_in_all: usize,
}

fn compile(jdk: u32, samples: &[Sample], folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let file = |sample: &Sample, extension| folder.join(&sample.name).with_extension(extension);
    let fresh: Vec<_> = samples.iter().filter(|sample| !file(sample, "class").exists()).collect();
    for sample in &fresh {
        fs::write(file(sample, "java"), &sample.source).unwrap();
    }
    if !fresh.is_empty() {
        let mut javac = jdk_tool(jdk, "javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-d"]).arg(folder);
        let compiled = finish(javac.args(fresh.iter().map(|sample| file(sample, "java"))));
        assert_eq!(compiled.status, 0, "{}", compiled.stderr);
    }
}

/// Two runs on the real JVM, and one on jmem.
fn runs(jdk: u32, sample: &Sample, folder: &Path) -> [Run; 3] {
    let own = folder.join(&sample.name);
    let [first, second] = ["real-1", "real-2"].map(|name| {
        let mut java = jdk_tool(jdk, "java");
        Run::of(java.args(["-cp", "../.."]), jdk, sample, sample.name.as_ref(), &own.join(name))
    });
    let scratch = tempfile::tempdir().unwrap();
    let mut jmem = command(folder);
    jmem.args(["java", "--jdk", &jdk.to_string()]);
    [first, second, Run::of(&mut jmem, jdk, sample, &own.with_extension("java"), scratch.path())]
}

/// The samples go to the setting's releases in turn.
fn score(setting: &Setting) -> Score {
    let temporary = tempfile::tempdir().unwrap();
    let root = std::env::var_os("JMEM_KEEP").map_or(temporary.path().into(), PathBuf::from);
    let first: u64 = std::env::var("JMEM_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut score = Score::default();
    for jdk in JDKS {
        let is_due = |seed: &u64| setting.releases[*seed as usize % setting.releases.len()] == jdk;
        let seeds = (first..first + super::samples()).filter(is_due);
        let samples: Vec<Sample> = seeds.map(|seed| setting.sample(seed)).collect();
        let folder = root.join(setting.name).join(jdk.to_string());
        compile(jdk, &samples, &folder);
        let all: Vec<_> = samples.par_iter().map(|sample| runs(jdk, sample, &folder)).collect();
        for (sample, [real, again, own]) in samples.iter().zip(all) {
            let close = usize::from(real.is_close_to(&own));
            score.close_in_all += close;
            if real.departure(&again).is_none() {
                score.repeatable += 1;
                score.close += close;
                match real.departure(&own) {
                    Some(why) => println!("  JDK {jdk}, {}, {why}", sample.name),
                    None => score.same += 1,
                }
            }
        }
    }
    let Score { repeatable, same, close, close_in_all } = score;
    println!(
        "{}: {repeatable} of {} repeat; of those {same} are the same and {close} close; \
         of all {close_in_all} are close",
        setting.name,
        super::samples()
    );
    score
}

/// A few samples may hold more than their share of misses, so the count may fall short by three
/// standard deviations.
#[track_caller]
fn assert_share(count: usize, of: usize, percent: u8) {
    let (share, of) = (f64::from(percent) / 100.0, of as f64);
    let least = of * share - 3.0 * (of * share * (1.0 - share)).sqrt();
    assert!(count > 0 && count as f64 >= least.floor(), "{count} of {of} is under {percent}%");
}

#[track_caller]
fn assert_agreement(setting: &Setting, same_percent: u8, close_percent: u8) {
    let score = score(setting);
    assert_share(score.same, score.repeatable, same_percent);
    assert_share(score.close, score.repeatable, close_percent);
}

#[test]
#[ignore = "needs JDKs"]
fn serial_agrees_with_real_jvms() {
    assert_agreement(&samples::SERIAL, 95, 99);
}

#[test]
#[ignore = "needs JDKs"]
fn serial_with_tlabs_agrees_with_real_jvms() {
    assert_agreement(&samples::SERIAL_WITH_TLABS, 85, 95);
}

#[test]
#[ignore = "needs JDKs"]
fn parallel_without_adaptive_sizing_agrees_with_real_jvms() {
    assert_agreement(&samples::PARALLEL_UNADAPTIVE, 97, 99);
}

#[test]
#[ignore = "needs JDKs"]
fn parallel_in_a_fixed_heap_agrees_with_real_jvms() {
    assert_agreement(&samples::PARALLEL_FIXED, 85, 95);
}

#[test]
#[ignore = "needs JDKs"]
fn parallel_in_a_growing_heap_agrees_with_real_jvms() {
    assert_agreement(&samples::PARALLEL_GROWING, 70, 90);
}

/// With the JIT and two GC threads, the JVM often disagrees with itself, so all runs count.
#[test]
#[ignore = "needs JDKs"]
fn parallel_as_readers_run_it_collects_about_as_often() {
    assert_share(score(&samples::STOCK_PARALLEL).close_in_all, super::samples() as usize, 70);
}

/// These programs sleep most of the time, so more of them can run at once than there are processors.
fn with_many_threads(test: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap().install(test);
}

#[test]
#[ignore = "needs JDKs"]
fn g1_agrees_with_real_jvms() {
    with_many_threads(|| assert_agreement(&samples::G1, 70, 90));
}

#[test]
#[ignore = "needs JDKs"]
fn g1_on_11_collects_about_as_often() {
    with_many_threads(|| {
        assert_share(score(&samples::G1_EARLY).close_in_all, super::samples() as usize, 50)
    });
}

#[test]
#[ignore = "needs JDKs"]
fn g1_as_readers_run_it_collects_about_as_often() {
    assert_share(score(&samples::STOCK_G1).close_in_all, super::samples() as usize, 50);
}
