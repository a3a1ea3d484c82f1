//! A throwaway project, driven through the binary.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{Ran, command, finish};

pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        // The top of a repository, so that nothing above the temporary folder counts.
        fs::create_dir(project.path(".git")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The files below a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.relative_path().to_string_lossy().replace('\\', "/")).collect()
    }

    /// `line` is the arguments with a space between them.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command(self.0.path());
        command.args(line.split(' ')).env_remove("GITHUB_WORKSPACE");
        command
    }

    /// Runs jmem, which must end with `status`.
    #[track_caller]
    pub fn run(&self, status: i32, line: &str) -> Ran {
        let ran = finish(&mut self.command(line));
        assert_eq!(ran.status, status, "jmem {line}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    /// Runs jmem in a pseudo-terminal.
    #[cfg(unix)]
    pub fn interact(&self, line: &str) -> rexpect::session::PtySession {
        let mut command = self.command(line);
        command.env("TERM", "xterm").stdin(std::process::Stdio::inherit());
        rexpect::session::spawn_command(command, Some(30_000)).unwrap()
    }
}

impl Ran {
    /// Asserts that one stream or the other has each of these parts.
    #[track_caller]
    pub fn says(&self, parts: &[&str]) -> &Ran {
        let all = format!("{}{}", self.stdout, self.stderr);
        for part in parts {
            assert!(all.contains(part), "{part:?} isn't in:\n{all}");
        }
        self
    }
}
