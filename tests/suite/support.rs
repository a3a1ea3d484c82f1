//! What the tests share: the binary, the repository's folders and the real JDKs.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jmem::lesson::Lesson;
use jmem::machine::Options;
use jmem::report::Report;
use walkdir::WalkDir;

/// What one process did.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary under test, or the faster build that `JMEM_BINARY` names.
pub fn binary() -> OsString {
    std::env::var_os("JMEM_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_jmem").into())
}

/// The binary, set to run in `folder` whatever the environment of the tests.
pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(binary());
    command.current_dir(folder).stdin(Stdio::null());
    for name in ["CI", "GITHUB_ACTIONS", "NO_COLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    Ran {
        status: output.status.code().unwrap_or_else(|| panic!("{command:?}: {}", output.status)),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

pub fn jmem(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    finish(command(folder).args(arguments))
}

/// Saves `source` as `name` in an empty folder, and runs `jmem ARGUMENTS name` there.
pub fn jmem_on(name: &str, source: &str, arguments: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    jmem(folder.path(), arguments.iter().chain([&name]))
}

/// Runs a spec whose expectations must all hold, and gives its report.
#[track_caller]
pub fn passes(spec: &str) -> String {
    let ran = jmem_on("Main.jmem", spec, &["run"]);
    assert_eq!(ran.status, 0, "{}\n{}", ran.stdout, ran.stderr);
    ran.stdout
}

/// The report of a spec's run on its first release, without a process of its own.
#[track_caller]
pub fn report_of(spec: &str) -> Report {
    report_with(spec, &Options::default())
}

#[track_caller]
pub fn report_with(spec: &str, options: &Options) -> Report {
    let lesson = Lesson::from_text("Main.jmem", spec).unwrap_or_else(|it| panic!("{it}"));
    lesson.run_all(options).unwrap_or_else(|it| panic!("{it}")).remove(0)
}

/// The files with one extension under a folder of the repository, sorted.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(repository().join(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().path().to_owned());
    let found: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!found.is_empty(), "no .{extension} file under {folder}");
    found
}

/// The releases that have a real JDK to be held against.
pub const JDKS: [u32; 6] = [7, 8, 11, 17, 21, 25];

/// The home of a real JDK. `.ci/run` installs them.
pub fn java_home(release: u32) -> PathBuf {
    let jdks = std::env::var_os("JMEM_JDKS").expect("JMEM_JDKS names a folder of JDKs by release");
    let home = Path::new(&jdks).join(release.to_string());
    assert!(home.join("bin/java").exists(), "no JDK in {}", home.display());
    home
}

/// A program of a real JDK, such as `javac`.
pub fn jdk_tool(release: u32, name: &str) -> Command {
    Command::new(java_home(release).join("bin").join(name))
}

/// Runs a class in `folder` with the settings that jmem has, and gives what it prints.
pub fn java(release: u32, folder: &Path, words: &[&str]) -> String {
    let mut java = jdk_tool(release, "java");
    java.current_dir(folder).args(["-Xint", "-XX:+UseSerialGC", "-Xmx256m", "-cp", "."]);
    java.args([
        "-Dfile.encoding=UTF-8",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Duser.timezone=UTC",
    ]);
    let opened = ["java.lang", "java.lang.reflect", "jdk.internal.misc"].into_iter();
    java.args(
        opened.filter(|_| release > 8).map(|it| format!("--add-opens=java.base/{it}=ALL-UNNAMED")),
    );
    let ran = finish(java.args(words));
    assert_eq!(ran.status, 0, "JDK {release}: {}", ran.stderr);
    ran.stdout
}

pub fn javac(release: u32, folder: &Path, file: &Path) {
    let mut javac = jdk_tool(release, "javac");
    javac.current_dir(folder).args(["-J-XX:TieredStopAtLevel=1", "-nowarn", "-cp", ".", "-d", "."]);
    let ran = finish(javac.arg(file));
    assert_eq!(ran.status, 0, "JDK {release}: {}", ran.stderr);
}

/// With `JMEM_UPDATE` set, this rewrites the file instead.
pub fn assert_current(path: &str, fresh: &str) {
    let file = repository().join(path);
    if std::env::var_os("JMEM_UPDATE").is_some() {
        fs::write(&file, fresh).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap();
    assert!(stored == fresh, "{path} is stale: run this test with JMEM_UPDATE=1");
}
