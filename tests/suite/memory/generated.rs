//! Random programs that allocate, link, drop and collect, run with random flags on jmem and on
//! real JVMs. `JMEM_SAMPLES` says how many; `JMEM_KEEP` names a folder to leave them in.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use rayon::prelude::*;

use super::{REFERENCE_FLAGS, installed_jdks, samples};
use crate::recorded::{Pause, log_flags, pauses, pauses_agree};
use crate::support::{command, finish, jdk_tool};

const LEAST_AGREEMENT_PERCENT: usize = 95;
const MIB: u32 = 1 << 20;
const SLOTS: usize = 16;

struct Sample {
    name: String,
    flags: Vec<String>,
    source: String,
}

fn sample(seed: u64) -> Sample {
    let mut random = Rng::with_seed(seed);
    let heap = random.u32(16..=64);
    let name = format!("Sample{seed}");
    let flags = random_flags(&mut random, heap);
    let mut steps = String::new();
    // From programs whose data fits easily to some that run out of memory.
    let largest = heap * MIB / random.u32(4..24);
    for _ in 0..random.u32(30..90) {
        writeln!(steps, "            {}", random_step(&mut random, largest)).unwrap();
    }
    let source = format!(
        "// flags: {}
public class {name} {{
    static class Node {{ Object next; Object data; }}
    static Object[] kept = new Object[{SLOTS}];

    static Node chain(int nodes, int bytes) {{
        Node head = null;
        for (int i = 0; i < nodes; i++) {{
            Node node = new Node();
            node.next = head;
            node.data = new byte[bytes];
            head = node;
        }}
        return head;
    }}

    static void link(Object holder, Object target) {{
        if (holder instanceof Node) ((Node) holder).data = target;
    }}

    static void litter(int arrays, int bytes) {{
        for (int i = 0; i < arrays; i++) {{ byte[] unused = new byte[bytes]; }}
    }}

    public static void main(String[] args) {{
        Object a = chain(1, 0), b = OutOfMemoryError.class, c = null;
        System.gc();
        try {{
{steps}        }} catch (OutOfMemoryError error) {{
            Runtime.getRuntime().exit(3);
        }}
    }}
}}
",
        flags.join(" ")
    );
    Sample { name, flags, source }
}

fn random_flags(random: &mut Rng, heap: u32) -> Vec<String> {
    let initial = if random.bool() { heap } else { random.u32(12..=heap) };
    let young = match random.bool() {
        true => format!("-Xmn{}m", random.u32(3..=initial / 2)),
        false => format!("-XX:NewRatio={}", random.u32(1..=3)),
    };
    let optional = [
        young,
        format!("-XX:SurvivorRatio={}", random.u32(2..=10)),
        format!("-XX:MaxTenuringThreshold={}", random.u32(0..=6)),
        format!("-XX:TargetSurvivorRatio={}", random.u32(20..=90)),
        format!("-XX:PretenureSizeThreshold={}k", random.u32(200..3000)),
    ];
    let chosen = optional.into_iter().filter(|_| random.u32(..5) < 2);
    [format!("-Xms{initial}m"), format!("-Xmx{heap}m")].into_iter().chain(chosen).collect()
}

fn random_step(random: &mut Rng, largest: u32) -> String {
    let [place, other] = [(); 2].map(|()| match random.usize(..SLOTS + 3) {
        slot @ 0..SLOTS => format!("kept[{slot}]"),
        local => ["a", "b", "c"][local - SLOTS].to_owned(),
    });
    let size = random.u32(largest / 2..largest) >> random.u32(..4);
    let count = random.u32(2..40);
    match random.u32(..100) {
        0..30 => format!("{place} = new byte[{size}];"),
        30..45 => format!("{place} = chain({count}, {});", size / count),
        45..55 => format!("link({place}, {other});"),
        55..60 => format!("link({place}, new long[{}]);", size / 16),
        60..75 => format!("{place} = null;"),
        75..98 => format!("litter({count}, {});", size / count * 4),
        _ => "System.gc();".into(),
    }
}

/// The exit status and the collections of one run.
fn observe(
    java: &mut Command,
    jdk: u32,
    sample: &Sample,
    main: &Path,
    folder: &Path,
) -> (i32, Vec<Pause>) {
    fs::create_dir_all(folder).unwrap();
    let flags = REFERENCE_FLAGS.iter().copied().chain(sample.flags.iter().map(String::as_str));
    let ran = finish(java.current_dir(folder).args(flags).args(log_flags(jdk)).arg(main));
    assert!(matches!(ran.status, 0 | 3), "{java:?}: {}{}", ran.stdout, ran.stderr);
    (ran.status, pauses(&fs::read_to_string(folder.join("gc.log")).unwrap()))
}

/// Where jmem first departs from the real JVM, if it does.
fn disagreement(jdk: u32, sample: &Sample, folder: &Path) -> Option<String> {
    let own = folder.join(jdk.to_string()).join(&sample.name);
    let mut java = jdk_tool(jdk, "java");
    let (status, wanted) =
        observe(java.args(["-cp", "../.."]), jdk, sample, sample.name.as_ref(), &own.join("real"));
    let mut jmem = command(folder);
    jmem.args(["java", "--jdk", &jdk.to_string()]);
    let (own_status, got) =
        observe(&mut jmem, jdk, sample, &source_path(sample, folder), &own.join("jmem"));
    if status == own_status && pauses_agree(&wanted, &got) {
        return None;
    }
    let same = wanted.chunks(1).zip(got.chunks(1)).take_while(|(a, b)| pauses_agree(a, b)).count();
    let (name, wanted, got) = (&sample.name, wanted.get(same), got.get(same));
    Some(format!("{name}, collection {same}: want {wanted:?}, got {got:?}"))
}

fn source_path(sample: &Sample, folder: &Path) -> PathBuf {
    folder.join(&sample.name).with_extension("java")
}

#[test]
#[ignore = "needs JDKs"]
fn collections_agree_with_real_jvms() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = std::env::var_os("JMEM_KEEP").map_or(temporary.path().into(), PathBuf::from);
    let samples: Vec<Sample> = (0..samples()).map(sample).collect();
    for sample in &samples {
        fs::write(source_path(sample, &folder), &sample.source).unwrap();
    }
    let (mut runs, mut agreeing) = (0, 0);
    for jdk in installed_jdks() {
        let classes = folder.join(jdk.to_string());
        fs::create_dir_all(&classes).unwrap();
        let mut javac = jdk_tool(jdk, "javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "-d"]).arg(&classes);
        let compiled =
            finish(javac.args(samples.iter().map(|sample| source_path(sample, &folder))));
        assert_eq!(compiled.status, 0, "{}", compiled.stderr);

        let others: Vec<String> =
            samples.par_iter().filter_map(|it| disagreement(jdk, it, &folder)).collect();
        println!("JDK {jdk}: {} of {} agree", samples.len() - others.len(), samples.len());
        others.iter().for_each(|why| println!("  {why}"));
        runs += samples.len();
        agreeing += samples.len() - others.len();
    }
    assert!(agreeing * 100 >= runs * LEAST_AGREEMENT_PERCENT, "{agreeing} of {runs} agree");
}
