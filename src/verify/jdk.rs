//! Finds a JDK, and runs its `javac` and `java` in a temporary folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::results::{RealRun, Selection};
use super::rewrite::JavaFile;
use crate::settings::front::parse_release;
use crate::settings::{Complaint, Release};

/// The name of the GC log in a run's own folder.
pub const LOG_FILE: &str = "gc.log";
/// How much of a run's output or log is read.
const MOST_BYTES: u64 = 16 << 20;
/// For the JVMs that only compile.
const QUICK_START: [&str; 3] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.language=en"];
const COMPILE_TIME: Duration = Duration::from_secs(600);

/// An installed JDK of a release that jmem models.
#[derive(Debug, Clone)]
pub struct Jdk {
    /// Empty when its programs are found by `PATH`.
    bin: PathBuf,
    pub release: Release,
}

impl Jdk {
    /// The JDK at `home`, or without one that of `PATH`.
    pub fn find(home: Option<&Path>) -> Result<Jdk, Complaint> {
        let hint = "name a JDK's folder with --java-home or JAVA_HOME; a JRE has no javac";
        let bin =
            home.and_then(|home| std::path::absolute(home.join("bin")).ok()).unwrap_or_default();
        let said = tool(&bin, "javac").arg("-version").output().map_err(|error| {
            let javac = bin.join("javac");
            Complaint::new(format!("`{}` can't be run: {error}", javac.display())).hint(hint)
        })?;
        let said = String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned();
        let version =
            said.lines().find_map(|line| line.strip_prefix("javac ")).ok_or_else(|| {
                Complaint::new("this JDK doesn't start").hint(format!("it says:\n{}", said.trim()))
            })?;
        let release = version.split('-').next().and_then(|number| parse_release(number).ok());
        let release = release.filter(|release| release.is_measured()).ok_or_else(|| {
            Complaint::new(format!("this JDK's version is {version}, which jmem can't verify with"))
                .hint("use JDK 7, 8, 11, 17, 21 or 25")
        })?;
        Ok(Jdk { bin, release })
    }
}

fn tool(bin: &Path, name: &str) -> Command {
    let mut command = Command::new(bin.join(name));
    for flags in
        ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"]
    {
        command.env_remove(flags);
    }
    command.stdin(Stdio::null());
    command
}

/// A temporary folder with the helpers, and a numbered folder for each program.
pub struct Workshop<'a> {
    jdk: &'a Jdk,
    folder: TempDir,
    time_limit: Duration,
}

fn trouble(error: io::Error) -> Complaint {
    Complaint::new(format!("the real JVM can't be run: {error}"))
}

impl<'a> Workshop<'a> {
    pub fn new(jdk: &'a Jdk, time_limit: Duration) -> Result<Self, Complaint> {
        let workshop = Self { jdk, folder: tempfile::tempdir().map_err(trouble)?, time_limit };
        let arguments = workshop.save("helpers", &super::helpers()).map_err(trouble)?;
        let mut javac = tool(&jdk.bin, "javac");
        javac.args(QUICK_START.map(|flag| format!("-J{flag}"))).arg(format!("@{arguments}"));
        workshop.build(&mut javac)?;
        Ok(workshop)
    }

    /// Writes the files, and gives the name of the file with javac's arguments for them.
    fn save(&self, name: &str, files: &[JavaFile]) -> io::Result<String> {
        let root = self.folder.path();
        fs::create_dir_all(root.join(name).join("classes"))?;
        let mut arguments = format!(
            "-encoding UTF-8 -nowarn -proc:none -XDignore.symbol.file -cp helpers/classes -d {name}/classes"
        );
        // Each file has a folder of its own, since two may share a name.
        for (index, file) in files.iter().enumerate() {
            let path = format!("{name}/{index}/{}", file.name());
            fs::create_dir_all(root.join(name).join(index.to_string()))?;
            fs::write(root.join(&path), &file.text)?;
            arguments += &format!(" \"{path}\"");
        }
        fs::write(root.join(name).join("javac"), arguments)?;
        Ok(format!("{name}/javac"))
    }

    fn build(&self, command: &mut Command) -> Result<(), Complaint> {
        let run = finish(command, self.folder.path(), self.folder.path(), COMPILE_TIME)
            .map_err(trouble)?;
        if run.status == Some(0) {
            return Ok(());
        }
        Err(Complaint::new("this JDK's compiler can't be used")
            .hint(format!("it says:\n{}", (run.stdout + &run.stderr).trim())))
    }

    /// Compiles numbered programs in one JVM. Gives javac's first error for each that it refuses.
    pub fn compile(
        &self,
        programs: &[(usize, &[JavaFile])],
    ) -> Result<Vec<Option<String>>, Complaint> {
        let saved = programs.iter().map(|(number, files)| self.save(&number.to_string(), files));
        let lists: Vec<String> = saved.collect::<io::Result<_>>().map_err(trouble)?;
        // A command line can't hold every name of a large suite.
        for batch in lists.chunks(1000) {
            let mut java = tool(&self.jdk.bin, "java");
            self.build(
                java.args(QUICK_START).args(["-cp", "helpers/classes", "jmem.Compile"]).args(batch),
            )?;
        }
        let refusal = |list: &String| {
            let said = read(&self.folder.path().join(format!("{list}.errors"))).ok()?;
            let first = said.lines().find(|line| line.contains("error: ")).unwrap_or(&said);
            Some(
                first
                    .split_once(".java:")
                    .map_or(first.to_owned(), |it| format!("line {}", it.1))
                    .replace("error: ", ""),
            )
        };
        Ok(lists.iter().map(refusal).collect())
    }

    /// Runs a compiled program in an empty folder.
    pub fn run(
        &self,
        number: usize,
        selection: Selection,
        arguments: &[String],
        input: &str,
    ) -> Result<RealRun, Complaint> {
        let attempt = || {
            let (root, records) = (self.folder.path(), tempfile::tempdir_in(self.folder.path())?);
            let place = records.path().join("run");
            fs::create_dir(&place)?;
            let classes =
                [&number.to_string(), "helpers"].map(|name| root.join(name).join("classes"));
            let mut java = tool(&self.jdk.bin, "java");
            java.arg("-cp").arg(std::env::join_paths(classes).map_err(io::Error::other)?);
            let stdin = records.path().join("stdin");
            fs::write(&stdin, input)?;
            java.arg(selection.property()).args(arguments).stdin(File::open(stdin)?);
            let run = finish(&mut java, &place, records.path(), self.time_limit)?;
            Ok(RealRun { log: read(&place.join(LOG_FILE)).unwrap_or_default(), ..run })
        };
        attempt().map_err(trouble)
    }
}

/// Runs `command` in `place`, for no longer than `limit`. Its output goes through files in `records`.
fn finish(
    command: &mut Command,
    place: &Path,
    records: &Path,
    limit: Duration,
) -> io::Result<RealRun> {
    let (stdout, stderr) = (records.join("stdout"), records.join("stderr"));
    command.current_dir(place).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let mut child = command.spawn()?;
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    Ok(RealRun {
        status: status.map(|status| status.code().unwrap_or(-1)),
        stdout: read(&stdout)?,
        stderr: read(&stderr)?,
        log: String::new(),
    })
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}
