//! Times whole processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::Wait4;

pub const COLLECTORS: [(&str, &str); 3] =
    [("Serial", "-XX:+UseSerialGC"), ("Parallel", "-XX:+UseParallelGC"), ("G1", "-XX:+UseG1GC")];

/// Near exhaustion a JVM may collect for hours.
const PATIENCE: Duration = Duration::from_secs(12);

#[derive(Clone, Copy)]
pub struct Cost {
    pub millis: f64,
    pub peak_mib: f64,
    /// False if it met a limit of its own, or ours.
    pub ended: bool,
}

/// `JMEM` names another build to measure.
pub fn binary() -> Command {
    Command::new(std::env::var_os("JMEM").unwrap_or_else(|| env!("CARGO_BIN_EXE_jmem").into()))
}

pub fn jmem(command: &str, collector: &str, program: &Program) -> Command {
    let mut jmem = binary();
    jmem.args([command, collector]).args(&program.flags).arg(&program.path);
    jmem
}

pub fn jdk_tool(name: &str) -> Command {
    let home = std::env::var_os("JAVA_HOME").expect("JAVA_HOME names the JDK to compare with");
    Command::new(Path::new(&home).join("bin").join(name))
}

/// One run. Status 1 is an uncaught error, which some programs are about.
pub fn once(command: &mut Command) -> Cost {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().expect("the program runs");
    let usage = loop {
        if let Some(usage) = child.try_wait4().unwrap() {
            break usage;
        } else if start.elapsed() > PATIENCE {
            child.kill().unwrap();
        }
        // It looks often enough to be within a hundredth of the time.
        std::thread::sleep(start.elapsed() / 100);
    };
    Cost {
        millis: start.elapsed().as_secs_f64() * 1000.0,
        peak_mib: usage.rusage.maxrss as f64 / f64::from(1 << 20),
        ended: matches!(usage.status.code(), Some(0 | 1)),
    }
}

/// The median cost of each command, over rounds in which they take turns.
pub fn in_turn<const N: usize>(rounds: usize, mut commands: [&mut Command; N]) -> [Cost; N] {
    let runs: Vec<[Cost; N]> =
        (0..rounds).map(|_| commands.each_mut().map(|it| once(it))).collect();
    std::array::from_fn(|index| Cost {
        millis: median(runs.iter().map(|round| round[index].millis)),
        peak_mib: median(runs.iter().map(|round| round[index].peak_mib)),
        ended: runs.iter().all(|round| round[index].ended),
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn summarise(ratios: &[f64]) -> String {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let [least, most] = [f64::min, f64::max].map(|pick| ratios.iter().copied().fold(mean, pick));
    format!("geometric mean {mean:.2}×, from {least:.2}× to {most:.2}×")
}

/// Programs as javac compiles them.
pub struct Classes(TempDir);

impl Classes {
    pub fn of(programs: &[Program]) -> Classes {
        let (folder, mut javac) = (tempfile::tempdir().unwrap(), jdk_tool("javac"));
        javac.arg("-d").arg(folder.path()).args(programs.iter().map(|program| &program.path));
        assert!(programs.is_empty() || javac.status().unwrap().success());
        Classes(folder)
    }

    pub fn java(&self, flags: &[&str], program: &Program) -> Command {
        let mut java = jdk_tool("java");
        java.args(flags).args(&program.flags).arg("-cp").arg(self.0.path()).arg(&program.name);
        java
    }
}

pub struct Program {
    pub name: String,
    pub path: PathBuf,
    /// From its `// flags:` line.
    pub flags: Vec<String>,
}

/// The Java programs in a folder of the repository whose names contain `filter`.
pub fn programs(folder: &str, filter: &str) -> Vec<Program> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|it| it.unwrap().path().to_owned());
    let programs =
        paths.filter(|path| path.extension().is_some_and(|it| it == "java")).map(|path| {
            let source = fs::read_to_string(&path).unwrap();
            let flags =
                source.lines().find_map(|line| line.strip_prefix("// flags:")).unwrap_or_default();
            Program {
                name: path.file_stem().unwrap().to_string_lossy().into_owned(),
                flags: flags.split_whitespace().map(str::to_owned).collect(),
                path,
            }
        });
    programs.filter(|program| program.name.contains(filter)).collect()
}
