//! The options that several commands share.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use encoding_rs::Encoding;

use crate::lesson::{Lesson, Loader, Request, is_source};
use crate::machine;
use crate::settings::front::{Listed, parse_encoding, parse_jvm, parse_release};
use crate::settings::{Complaint, FrontMatter, Jvm, Release, flags};

/// The commands that take JVM flags among their own arguments.
const TAKE_JVM_FLAGS: &[&str] = &["run", "java", "ops", "check", "exercise"];

/// Takes out the JVM's flags, whose single dashes clap would misread.
pub fn take_jvm_flags(arguments: Vec<OsString>) -> (Vec<OsString>, Vec<String>) {
    let command = arguments.get(1).and_then(|it| it.to_str()).unwrap_or_default();
    if !TAKE_JVM_FLAGS.contains(&command) {
        return (arguments, Vec::new());
    }
    // Before its file, the launcher takes every word with one dash for a flag.
    let mut greedy = command == "java";
    let (mut rest, mut taken) = (Vec::new(), Vec::new());
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let word = argument.to_str().unwrap_or_default();
        let one_dash = word.starts_with('-') && !word.starts_with("--") && word != "-h";
        greedy &= !is_source(Path::new(&argument));
        if word == "--" {
            rest.push(argument);
            rest.extend(&mut arguments);
        } else if word == "--input" {
            rest.push(argument);
            rest.extend(arguments.next());
        } else if flags::is_flag(word) || greedy && one_dash {
            taken.push(word.to_owned());
            if matches!(word, "-cp" | "-classpath") {
                taken.extend(arguments.next().map(|path| path.to_string_lossy().into()));
            }
        } else {
            rest.push(argument);
        }
    }
    (rest, taken)
}

#[derive(Args)]
pub struct Decoding {
    /// The encoding of sources that aren't Unicode, such as gbk
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

impl Decoding {
    pub fn request(&self, flags: Vec<String>) -> Request {
        Request { keys: FrontMatter { encoding: self.encoding, ..FrontMatter::default() }, flags }
    }
}

#[derive(Args)]
pub struct Jvms {
    /// textbook (Serial, no TLABs), stock (what plain `java` picks), or both to compare them
    #[arg(long, value_name = "JVM", value_delimiter = ',', value_parser = parse_jvm)]
    pub jvm: Vec<Jvm>,
}

impl Jvms {
    pub fn listed(&self) -> Option<Listed<Jvm>> {
        Listed::new(self.jvm.iter().copied(), self.jvm.len() > 1)
    }
}

// How to read a lesson, and which releases to run it on.
#[derive(Args)]
pub struct Input {
    /// The releases to use in place of the spec's: 6, 7, 8, 11, 17, 21 or 25
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_release)]
    pub jdk: Vec<Release>,
    /// The program's standard input, in place of the spec's; \n ends a line
    #[arg(long = "input", value_name = "TEXT", allow_hyphen_values = true)]
    standard_input: Option<String>,
    #[command(flatten)]
    pub jvms: Jvms,
    #[command(flatten)]
    decoding: Decoding,
}

impl Input {
    pub fn request(&self, flags: Vec<String>) -> Request {
        let mut request = self.decoding.request(flags);
        request.keys.jdk = Listed::new(self.jdk.iter().copied(), self.jdk.len() > 1);
        request.keys.jvm = self.jvms.listed();
        request.keys.input = self.standard_input.as_ref().map(|text| text.replace("\\n", "\n"));
        request
    }

    pub fn loader(&self, flags: Vec<String>) -> Loader {
        Loader::new(self.request(flags))
    }

    /// The release for a command that makes only one run: of a spec's list, the first.
    pub fn one_release(&self, lesson: &Lesson) -> Result<Release, Complaint> {
        if self.jdk.len() > 1 {
            let hint = "`jmem run --jdk 7,8` compares several";
            return Err(Complaint::new("this command takes one release").hint(hint));
        }
        if self.jvms.jvm.len() > 1 {
            let hint = "`jmem run --jvm textbook,stock` compares them";
            return Err(Complaint::new("this command takes one JVM").hint(hint));
        }
        Ok(lesson.releases()[0])
    }
}

// How long a program may run.
#[derive(Args)]
pub struct Budget {
    /// Stop a program after this much work, counted in ops; 20g is 20 billion
    #[arg(long, value_name = "OPS", value_parser = parse_budget)]
    budget: Option<u64>,
}

impl Budget {
    pub fn options(&self) -> machine::Options {
        let usual = machine::Options::default();
        machine::Options { budget: self.budget.unwrap_or(usual.budget), ..usual }
    }
}

fn parse_budget(text: &str) -> Result<u64, Complaint> {
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let scaled = units.iter().find_map(|(unit, scale)| Some((text.strip_suffix(*unit)?, *scale)));
    let (digits, scale) = scaled.unwrap_or((text, 1));
    let ops = digits.replace('_', "").parse::<u64>().ok().filter(|&ops| ops > 0);
    ops.map(|ops| ops.saturating_mul(scale))
        .ok_or_else(|| Complaint::new("write a positive number, such as 500000, 50m or 20g"))
}
