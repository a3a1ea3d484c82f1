//! GC log files. A flag on the command line writes one; a flag in a spec never does.

use std::path::Path;

use super::terminal;
use crate::files::Outputs;
use crate::lesson::{Lesson, LogFile};
use crate::settings::log::Sink;
use crate::settings::{Complaint, Release, Settings, flags};

/// `typed` is the JVM flags of the command line.
pub fn write(
    logs: &[LogFile],
    typed: &[String],
    release: Release,
    lesson: &Lesson,
    outputs: &mut Outputs,
) -> Result<(), Complaint> {
    for (name, text) in logs {
        if typed.iter().any(|flag| names_file(flag, name, release)) {
            outputs.named(Path::new(name))?.write(text)?;
        } else {
            let flag = lesson.front.flags.iter().flatten().find(|flag| flag.value.contains(name));
            let unwritten = Complaint::new(format!(
                "`{name}` isn't written: a spec never writes a file"
            ))
            .hint("give this flag on the command line, or log to the output with `-verbose:gc`");
            terminal::diagnose(
                &[unwritten.at(flag.and_then(|it| it.span)).warning()],
                &lesson.sources,
            );
        }
    }
    Ok(())
}

fn names_file(flag: &str, name: &str, release: Release) -> bool {
    let mut alone = Settings::new(release);
    flags::apply(&[flag.into()], &mut alone).is_ok()
        && (alone.log.legacy.file.as_deref() == Some(name)
            || alone.log.unified.iter().any(|log| log.sink == Sink::File(name.into())))
}
