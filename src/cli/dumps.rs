//! Heap dump files. A flag on the command line writes one; a flag in a spec never does.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::{pictures, terminal};
use crate::files::{Draft, Folder, Outputs, unwritable};
use crate::harness::reporters::console;
use crate::lesson::Lesson;
use crate::machine::ErrorDump;
use crate::render::units;
use crate::report::Report;
use crate::report::dump::{Dump, Occasion, TooLarge};
use crate::settings::{Complaint, Settings, flags};

const FLAG_START: &str = "HeapDump";

/// Where a dump goes if the JVM runs out of memory. `typed` is the JVM flags of the command line.
pub fn on_error(settings: &Settings, typed: &[String]) -> Option<ErrorDump> {
    let typed: Vec<_> =
        typed.iter().filter(|it| it.contains(FLAG_START)).map(|it| it.as_str().into()).collect();
    let mut alone = Settings::new(settings.release);
    flags::apply(&typed, &mut alone).ok()?;
    let is_asked = alone.flags.heap_dump_on_error.is_some() || alone.flags.heap_dump_path.is_some();
    if !is_asked || settings.flags.heap_dump_on_error != Some(true) {
        return None;
    }
    let (pid, given) =
        (std::process::id().to_string(), alone.flags.heap_dump_path.unwrap_or_default());
    let mut path = PathBuf::from(match settings.release.expands_dump_path() {
        true => given.replace("%p", &pid),
        false => given,
    });
    if path.as_os_str().is_empty() || path.is_dir() {
        path.push(format!("java_pid{pid}.hprof"));
    }
    // HotSpot neither replaces a file nor makes a folder.
    let has_folder = path.parent().is_some_and(|it| it.as_os_str().is_empty() || it.is_dir());
    let obstacle = if path.symlink_metadata().is_ok() {
        Some("File exists")
    } else {
        (!has_folder).then_some("No such file or directory")
    };
    Some(ErrorDump { path: path.display().to_string(), obstacle })
}

/// Writes the dump that `on_error` called for, if the run came to that.
pub fn write_on_error(
    report: &Report,
    target: Option<&ErrorDump>,
    lesson: &Lesson,
) -> Result<(), Complaint> {
    match (taken(report, Occasion::OutOfMemory), target) {
        (Some(dump), Some(ErrorDump { path, .. })) => {
            let (dump, path) = (dump?, Path::new(path));
            let written = Draft::new(path, |out| dump.write_to(out)).and_then(Draft::create);
            return written.map_err(|error| unwritable(path, &error));
        }
        (_, None) if report.called_for_dump => {
            let flag = lesson.front.flags.iter().flatten().find(|it| it.value.contains(FLAG_START));
            let unwritten = Complaint::new("no heap dump is written: a spec never writes a file")
                .hint("give this flag on the command line, or use `--format hprof`");
            terminal::diagnose(
                &[unwritten.at(flag.and_then(|it| it.span)).warning()],
                &lesson.sources,
            );
        }
        _ => {}
    }
    Ok(())
}

/// Each dump of a map, with what follows the lesson's name in its file's name.
pub fn of_maps<'a>(
    reports: &'a [Report],
    pick: Option<&str>,
) -> Result<Vec<(String, &'a Dump)>, Complaint> {
    let mut files = Vec::new();
    for report in reports {
        let picked = pick.map(|pick| pictures::find(report, pick)).transpose()?;
        for number in (1..=report.maps().count()).filter(|&it| picked.is_none_or(|one| one == it)) {
            let dump = taken(report, Occasion::Map(number)).transpose()?;
            let ending = format!("{}-{number}.hprof", pictures::run_name(report, reports));
            files.extend(dump.map(|dump| (ending, dump)));
        }
    }
    (!files.is_empty()).then_some(files).ok_or_else(pictures::no_map)
}

pub fn write_all(files: &[(String, &Dump)], lesson: &Path, folder: &Path) -> Result<(), Complaint> {
    let stem = lesson.file_stem().unwrap_or_default().to_string_lossy();
    let mut out = Folder::new(folder).marked("jmem/").of_lesson(lesson);
    let mut told = String::new();
    for (ending, dump) in files {
        let name = format!("{stem}{ending}");
        out.stream(&name, |file| dump.write_to(file))?;
        told += &console::done("wrote", &folder.join(name));
    }
    out.finish(terminal::tell_kept)?;
    terminal::print(&told);
    Ok(())
}

/// Writes to a file, or else to a pipe.
pub fn deliver(dump: &Dump, path: Option<&Path>, outputs: &mut Outputs) -> Result<(), Complaint> {
    match path {
        Some(path) => outputs.named(path)?.stream(|file| dump.write_to(file)),
        None if io::stdout().is_terminal() => {
            Err(Complaint::new("a heap dump is no text").hint("write it with `-o FILE.hprof`"))
        }
        None => dump.write_to(&mut Pipe).map_err(|error| unwritable(Path::new("-"), &error)),
    }
}

fn taken(report: &Report, wanted: Occasion) -> Option<Result<&Dump, Complaint>> {
    let (_, dump) = report.dumps.iter().find(|(occasion, _)| *occasion == wanted)?;
    Some(dump.as_ref().map_err(|TooLarge| {
        let limit = units::size(Dump::LIMIT + 1);
        Complaint::new(format!("jmem writes no dump of over {limit}, nor many large ones at once"))
            .hint("use a smaller heap, such as -Xmx64m, or pick one map with `--map`")
    }))
}

struct Pipe;

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        terminal::write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
