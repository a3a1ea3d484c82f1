//! Times whole processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub millis: f64,
    pub peak_mib: f64,
}

/// `JMEM` names another build to measure.
pub fn jmem() -> Command {
    Command::new(std::env::var_os("JMEM").unwrap_or_else(|| env!("CARGO_BIN_EXE_jmem").into()))
}

pub fn jdk_tool(name: &str) -> Command {
    let home = std::env::var_os("JAVA_HOME").expect("JAVA_HOME names the JDK to compare with");
    Command::new(Path::new(&home).join("bin").join(name))
}

/// One run. Status 1 is an uncaught error, which some programs are about.
pub fn once(command: &mut Command) -> Cost {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let ended = command.spawn().and_then(|child| child.wait4()).expect("the program runs");
    let millis = start.elapsed().as_secs_f64() * 1000.0;
    assert!(matches!(ended.status.code(), Some(0 | 1)), "{command:?}: {}", ended.status);
    Cost { millis, peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20) }
}

/// The median cost of each command, over rounds in which they take turns.
pub fn in_turn<const N: usize>(rounds: usize, mut commands: [&mut Command; N]) -> [Cost; N] {
    let runs: Vec<[Cost; N]> =
        (0..rounds).map(|_| commands.each_mut().map(|it| once(it))).collect();
    std::array::from_fn(|index| Cost {
        millis: median(runs.iter().map(|round| round[index].millis)),
        peak_mib: median(runs.iter().map(|round| round[index].peak_mib)),
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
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
