//! Reads a list of flags as a release's launcher would.

use super::collectors::Switches;
use super::table::{FLAGS, Flag, Setter, Syntax, Treatment};
use super::{Collector, Fault, FlagError, Flags, LaunchFailure, properties, xlog};
use crate::diagnostic::ascii_twin;
use crate::settings::release::flags::Life;
use crate::settings::typing::nearest;
use crate::settings::{Complaint, Jvm, LaunchWarning, Logging, Release, Settings};

const IGNORE_UNKNOWN: &str = "-XX:+IgnoreUnrecognizedVMOptions";

/// Sets the flags, logs and warnings of `settings`, for its release and its `jvm`.
pub fn apply(words: &[String], settings: &mut Settings) -> Result<(), FlagError> {
    let mut launch = Launch { release: settings.release, jvm: settings.jvm, ..Launch::default() };
    launch.ignores_unknown = words.iter().any(|word| word == IGNORE_UNKNOWN);
    for (index, word) in words.iter().enumerate() {
        launch.read(word).map_err(|fault| FlagError { index, fault })?;
    }
    launch.finish().map_err(|(culprits, fault)| {
        let is_culprit = |word: &String| {
            word.strip_prefix("-XX:").is_some_and(|it| culprits.contains(&XxOption::split(it).name))
        };
        let index = words.iter().rposition(is_culprit).unwrap_or_default();
        FlagError { index, fault }
    })?;
    settings.flags = Flags { given: words.to_vec(), ..launch.flags };
    settings.log = launch.log;
    settings.warnings = launch.warnings;
    Ok(())
}

/// Whether a word of a command line is meant for the JVM, even if its dash is the wrong kind.
pub fn is_flag(word: &str) -> bool {
    let mut chars = word.chars();
    match chars.next() {
        Some('-') => {
            chars.as_str().starts_with('X')
                || FLAGS.iter().any(|flag| !flag.is_xx() && value_after(flag, word).is_some())
        }
        first => first.and_then(ascii_twin) == Some('-'),
    }
}

/// Reads `4096`, `64k`, `20M` or `1g`.
pub fn parse_size(text: &str) -> Option<u64> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let shift = match &text[digits.len()..] {
        "" => 0,
        "k" | "K" => 10,
        "m" | "M" => 20,
        "g" | "G" => 30,
        "t" | "T" => 40,
        _ => return None,
    };
    let number: u64 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    number.checked_mul(1 << shift)
}

/// The launcher's state while it reads flags.
#[derive(Default)]
pub(super) struct Launch {
    pub release: Release,
    pub jvm: Jvm,
    pub flags: Flags,
    pub log: Logging,
    pub warnings: Vec<LaunchWarning>,
    pub collectors: Switches,
    pub unlocks_experimental: bool,
    ignores_unknown: bool,
    /// Left by a setter that found its value wrong.
    fault: Option<Fault>,
}

/// A fault, after the names of the flags that may have caused it.
pub(super) type Blame = (&'static [&'static str], Fault);

/// What follows a flag's name, read by its syntax.
#[derive(Default)]
pub(super) struct Value<'a> {
    pub is_on: bool,
    amount: u64,
    pub text: &'a str,
}

impl Value<'_> {
    pub fn on(&self) -> Option<bool> {
        Some(self.is_on)
    }

    pub fn number(&self) -> Option<u64> {
        Some(self.amount)
    }

    /// For the sizes where zero asks for the default.
    pub fn unless_zero(&self) -> Option<u64> {
        self.number().filter(|&amount| amount != 0)
    }
}

/// The parts of `-XX:+Name` or `-XX:Name=value`.
struct XxOption<'a> {
    sign: Option<bool>,
    /// Without the sign, as the launcher's messages quote it.
    unsigned: &'a str,
    name: &'a str,
    value: Option<&'a str>,
}

impl XxOption<'_> {
    fn split(option: &str) -> XxOption<'_> {
        let unsigned = option.strip_prefix(['+', '-']).unwrap_or(option);
        let sign = (unsigned.len() < option.len()).then(|| option.starts_with('+'));
        let (name, value) = match unsigned.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (unsigned, None),
        };
        XxOption { sign, unsigned, name, value }
    }
}

fn value_after<'a>(flag: &Flag, word: &'a str) -> Option<&'a str> {
    word.strip_prefix(flag.name).filter(|rest| flag.syntax != Syntax::Bare || rest.is_empty())
}

impl Launch {
    fn read(&mut self, word: &str) -> Result<(), Fault> {
        check_typing(word)?;
        match word.strip_prefix("-XX:") {
            Some(option) => self.read_xx(word, &XxOption::split(option)),
            None => self.read_plain(word),
        }
    }

    fn read_plain(&mut self, word: &str) -> Result<(), Fault> {
        let mut plain = FLAGS.iter().filter(|flag| !flag.is_xx());
        let found = plain.find_map(|flag| Some((flag, value_after(flag, word)?)));
        let unrecognized = || LaunchFailure::at_launch(format!("Unrecognized option: {word}"));
        match found {
            Some((flag, text)) if flag.life.includes(self.release) => {
                let value = self.value(flag, word, text)?;
                self.obey(flag, word, &value)
            }
            _ if self.ignores_unknown && word.starts_with("-X") => Ok(()),
            Some((flag, _)) => Err(unrecognized().hinting(only_on(flag.life))),
            None => Err(Fault::Rejected { failure: unrecognized(), hint: suggest_plain(word) }),
        }
    }

    fn read_xx(&mut self, word: &str, option: &XxOption) -> Result<(), Fault> {
        let found = FLAGS.iter().find(|flag| flag.is_xx() && flag.name == option.name);
        let Some(flag) = found.filter(|flag| flag.life.includes(self.release)) else {
            let life = found.map(|flag| flag.life).or_else(|| Life::of_hotspot_flag(option.name));
            return self.read_unknown(word, option, life);
        };
        if flag.is_experimental && !self.unlocks_experimental {
            let failure = self.release.locked_flag(flag.name, option.unsigned);
            let hint = "put `-XX:+UnlockExperimentalVMOptions` before it";
            return if self.ignores_unknown { Ok(()) } else { Err(failure.hinting(hint)) };
        }
        let misspelt = |what: &str| {
            LaunchFailure::at_launch(format!("{what} VM option '{}'", option.unsigned))
                .hinting(format!("write it as `{}`", example(flag)))
        };
        let value = match (flag.syntax, option.sign, option.value) {
            (Syntax::Switch, Some(is_on), None) => Value { is_on, ..Value::default() },
            (Syntax::Switch, None, _) => return Err(misspelt("Missing +/- setting for")),
            (Syntax::Switch, ..) | (_, None, None) => return Err(misspelt("Improperly specified")),
            (_, Some(_), _) => return Err(misspelt("Unexpected +/- setting in")),
            (_, None, Some(text)) => self.value(flag, word, text)?,
        };
        self.obey(flag, word, &value)
    }

    fn read_unknown(&self, word: &str, option: &XxOption, life: Option<Life>) -> Result<(), Fault> {
        let hint = match life {
            Some(life) if life.includes(self.release) => {
                return Err(not_modelled(word, "It might change the result"));
            }
            _ if self.ignores_unknown => return Ok(()),
            Some(life) => Some(only_on(life)),
            None => {
                let names = FLAGS.iter().filter(|flag| flag.is_xx()).map(|flag| flag.name);
                nearest(option.name, names).map(|name| format!("did you mean `{name}`?"))
            }
        };
        let reason = format!("Unrecognized VM option '{}'", option.unsigned);
        Err(Fault::Rejected { failure: LaunchFailure::at_launch(reason), hint })
    }

    fn value<'a>(&self, flag: &Flag, word: &str, text: &'a str) -> Result<Value<'a>, Fault> {
        if !matches!(flag.syntax, Syntax::Number | Syntax::Size) {
            return Ok(Value { text, ..Value::default() });
        }
        let must_be_positive = matches!(flag.name, "-Xmx" | "-Xmn" | "MaxHeapSize");
        let Some(amount) = parse_size(text).filter(|&n| n > 0 || !must_be_positive) else {
            let reason = match self.release.size_flag_subject(flag.name) {
                Some(subject) => format!("Invalid {subject}: {word}"),
                None => format!("Improperly specified VM option '{}={text}'", flag.name),
            };
            let hint = format!("write a whole number, as in `{}`", example(flag));
            return Err(LaunchFailure::at_launch(reason).hinting(hint));
        };
        self.release.check_flag_range(flag.name, amount, text)?;
        Ok(Value { amount, text, ..Value::default() })
    }

    fn obey(&mut self, flag: &Flag, word: &str, value: &Value) -> Result<(), Fault> {
        let option = word.strip_prefix("-XX:").unwrap_or(word);
        self.warnings.extend(self.release.flag_warning(flag.name, option));
        match flag.treatment {
            _ if self.release.ignores_flag(flag.name) => {}
            Treatment::Modelled(Setter(set)) => set(self, value),
            Treatment::Harmless => {}
            Treatment::Fixed(position) if position == value.is_on => {}
            Treatment::Fixed(_) | Treatment::Refused => {
                return Err(not_modelled(word, flag.summary));
            }
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Checks what depends on several flags.
    fn finish(&mut self) -> Result<(), Blame> {
        let release = self.release;
        self.choose_collector()?;
        let adapts = self.flags.collector() == Collector::Parallel
            && self.flags.use_adaptive_size_policy != Some(false);
        let (min, max) = release.checked_free_ratios(adapts);
        let min = self.flags.min_heap_free_ratio.unwrap_or(min);
        let max = self.flags.max_heap_free_ratio.unwrap_or(max);
        if min > max {
            let fault = release.crossed_free_ratios(min, max).into();
            return Err((&["MinHeapFreeRatio", "MaxHeapFreeRatio"], fault));
        }
        let cache = self.flags.properties.iter().rfind(|it| it.0 == properties::INTEGER_CACHE);
        let cache = cache.and_then(|it| u64::try_from(it.1.parse::<i32>().ok()?).ok());
        self.flags.auto_box_cache_max = self.flags.auto_box_cache_max.or(cache);
        self.finish_logs();
        Ok(())
    }

    pub fn set_stack_size(&mut self, value: &Value, unit: u64) {
        self.flags.stack_size = value.unless_zero().map(|size| size.saturating_mul(unit));
        if let Some(bytes) = self.flags.stack_size {
            let checked = self.release.check_stack_size(&format!("-Xss{}", value.text), bytes);
            self.fault = checked.err().map(Fault::from);
        }
    }

    pub fn define_property(&mut self, value: &Value) {
        let word = format!("-D{}", value.text);
        let (name, value) = value.text.split_once('=').unwrap_or((value.text, ""));
        self.fault = properties::objection(name, value).map(|why| not_modelled(&word, &why));
        self.flags.properties.push((name.into(), value.into()));
    }
}

/// The logging flags. The old ones turn into `-Xlog` where the release has it.
impl Launch {
    pub fn configure_xlog(&mut self, value: &Value) {
        self.xlog(value.text);
    }

    pub fn verbose_gc(&mut self, _: &Value) {
        if self.release.maps_log_flags_to_xlog() {
            self.xlog("gc");
        } else {
            self.log.legacy.gc = true;
        }
    }

    pub fn verbose_class(&mut self, _: &Value) {
        if self.release.maps_log_flags_to_xlog() {
            self.xlog("class+load,class+unload");
        } else {
            (self.log.legacy.class_loading, self.log.legacy.class_unloading) = (true, true);
        }
    }

    pub fn trace_class_loading(&mut self, value: &Value) {
        self.log.legacy.class_loading = value.is_on;
        self.map_trace_flag("TraceClassLoading", "class+load", value.is_on);
    }

    pub fn trace_class_unloading(&mut self, value: &Value) {
        self.log.legacy.class_unloading = value.is_on;
        self.map_trace_flag("TraceClassUnloading", "class+unload", value.is_on);
    }

    pub fn log_gc_to_file(&mut self, value: &Value) {
        let legacy = &mut self.log.legacy;
        legacy.file = Some(value.text.into());
        if self.release.maps_log_flags_to_xlog() {
            self.deprecate("gc", "-Xloggc", &format!("gc:{}", value.text));
        } else {
            (legacy.gc, legacy.time_stamps) = (true, true);
        }
    }

    fn map_trace_flag(&mut self, name: &str, tags: &str, is_on: bool) {
        if self.release.maps_log_flags_to_xlog() {
            let (sign, level) = if is_on { ('+', "info") } else { ('-', "off") };
            let selection = format!("{tags}={level}");
            self.deprecate("arguments", &format!("-XX:{sign}{name}"), &selection);
            self.xlog(&selection);
        }
    }

    fn finish_logs(&mut self) {
        if !self.release.maps_log_flags_to_xlog() {
            self.log.legacy.gc |= self.log.legacy.details;
            return;
        }
        let legacy = std::mem::take(&mut self.log.legacy);
        if legacy.gc {
            self.deprecate("gc", "-XX:+PrintGC", "gc");
        }
        if legacy.details {
            self.deprecate("gc", "-XX:+PrintGCDetails", "gc*");
        }
        if legacy.gc || legacy.details || legacy.file.is_some() {
            xlog::log_collections(&mut self.log.unified, legacy.details, legacy.file);
        }
    }

    fn xlog(&mut self, text: &str) {
        self.fault = xlog::configure(&mut self.log.unified, text).err();
    }

    fn deprecate(&mut self, tag: &str, old: &str, new: &str) {
        let text =
            format!("[0.001s][warning][{tag}] {old} is deprecated. Will use -Xlog:{new} instead.");
        self.warnings.push(LaunchWarning { text, on_stderr: false });
    }
}

/// Catches what word processors and Chinese input methods make of a flag.
fn check_typing(word: &str) -> Result<(), Complaint> {
    // A property's value and a file's name are free text.
    let free_text =
        ["-D", "-Xlog", "-XX:HeapDumpPath="].iter().any(|start| word.starts_with(start));
    let Some((wrong, right)) = word.chars().find_map(|c| Some((c, ascii_twin(c)?))) else {
        return Ok(());
    };
    if free_text {
        return Ok(());
    }
    let mended: String = word.chars().map(|c| ascii_twin(c).unwrap_or(c)).collect();
    let mended = mended.trim_matches([',', '.', ';', '"', '\'']);
    Err(Complaint::lookalike(wrong, right).hint(format!("write `{mended}`")))
}

pub(super) fn not_modelled(word: &str, why: &str) -> Fault {
    Complaint::new(format!("jmem doesn't model `{word}`"))
        .hint(format!("{why}. Leave the flag out."))
        .into()
}

fn only_on(life: Life) -> String {
    format!(
        "this flag is known to {life}; choose a release with `jdk:` or `--jdk`, or add `{IGNORE_UNKNOWN}`"
    )
}

fn example(flag: &Flag) -> String {
    let value = match flag.syntax {
        Syntax::Bare | Syntax::Switch => "",
        Syntax::Number => "8",
        Syntax::Size => "20m",
        Syntax::Text => "TEXT",
    };
    flag.spelling() + value
}

fn suggest_plain(word: &str) -> Option<String> {
    if !word.starts_with('-') {
        return Some("a flag starts with `-`, and has no spaces in it".into());
    }
    let starts_like = |flag: &&Flag| {
        word.get(..flag.name.len()).is_some_and(|start| start.eq_ignore_ascii_case(flag.name))
    };
    let mended = match FLAGS.iter().filter(|flag| flag.syntax == Syntax::Size).find(starts_like) {
        Some(flag) => format!("{}{}", flag.name, &word[flag.name.len()..]),
        None if word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("-XX")) => {
            format!("-XX:{}", word[3..].trim_start_matches(':'))
        }
        None => {
            nearest(word, FLAGS.iter().filter(|flag| !flag.is_xx()).map(|flag| flag.name))?.into()
        }
    };
    Some(format!("did you mean `{mended}`?"))
}
