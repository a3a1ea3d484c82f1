//! From a file's bytes to its text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::diagnostic::{Diagnostic, FileId, Span};
use crate::settings::Complaint;

/// Far above what the parser takes; this only keeps a wrong path from filling the memory.
const MOST_BYTES: u64 = 64 << 20;

pub fn bytes(path: &Path, name: &str) -> Result<Vec<u8>, Complaint> {
    let mut bytes = Vec::with_capacity(8192);
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    match read {
        Ok(length) if (length as u64) < MOST_BYTES => Ok(bytes),
        Ok(_) => Err(Complaint::new(format!("`{name}` is too large to be a source file"))),
        Err(error) => Err(unreadable(path, name, &error)),
    }
}

/// A file's text as far as it can be read, for showing beside a result.
pub fn text_of(path: &Path) -> String {
    Decoded::new(&bytes(path, "").unwrap_or_default(), encoding_rs::UTF_8).text
}

pub fn unreadable(path: &Path, name: &str, error: &io::Error) -> Complaint {
    match error.kind() {
        io::ErrorKind::NotFound => {
            let missing = Complaint::new(format!("there is no file `{name}`"));
            match ["jmem", "java"].iter().find(|it| path.with_extension(it).is_file()) {
                Some(extension) => {
                    let meant = Path::new(name).with_extension(extension);
                    missing.hint(format!("did you mean `{}`?", meant.display()))
                }
                None => missing.hint("give the path of a `.jmem` or `.java` file"),
            }
        }
        io::ErrorKind::IsADirectory => Complaint::new(format!("`{name}` is a folder"))
            .hint("name a file in it; `jmem test` and `jmem check` take folders"),
        _ => Complaint::new(format!("`{name}` can't be read: {error}")),
    }
}

pub fn normalize_line_ends(text: Cow<'_, str>) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// Text whose lines end in `\n`.
pub struct Decoded {
    pub text: String,
    /// Set if the bytes weren't text in this encoding.
    failed: Option<&'static Encoding>,
}

impl Decoded {
    /// A byte order mark counts for more than `encoding`.
    pub fn new(bytes: &[u8], encoding: &'static Encoding) -> Decoded {
        let (text, used, malformed) = encoding.decode(bytes);
        let failed = (malformed || text.contains('\0')).then_some(used);
        Decoded { text: normalize_line_ends(text), failed }
    }

    pub fn is_sound(&self) -> bool {
        self.failed.is_none()
    }

    /// What is wrong with the text, once it has become `file`.
    pub fn fault(&self) -> Option<impl FnOnce(FileId) -> Diagnostic + use<>> {
        let encoding = self.failed?.name();
        let (at, wrong) = self.text.match_indices(['\u{fffd}', '\0']).next()?;
        let range = at..at + wrong.len();
        let hint = match wrong {
            "\0" => "if it is UTF-16 without a byte order mark, pass `--encoding utf-16le`",
            _ => {
                "name its encoding, as with `--encoding gbk` or the key `encoding: gbk`, or save it as UTF-8"
            }
        };
        Some(move |file| {
            Diagnostic::error(Span::new(file, range), format!("the file isn't {encoding} text"))
                .label("these bytes can't be read")
                .hint(hint)
        })
    }
}
