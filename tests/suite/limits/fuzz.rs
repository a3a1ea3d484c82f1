//! Damages the lessons at random, and checks that jmem neither crashes nor hangs on any of them.
//!
//! By default it makes a few fixed rounds. `JMEM_FUZZ_SECONDS` runs it for that long instead,
//! `JMEM_FUZZ_SEED` sets the first round, and `JMEM_BINARY` names a faster build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use jmem::settings::flags::{FLAGS, Syntax, Treatment};

use super::capped;
use crate::support::files;

const ROUNDS: u64 = 60;
const PATIENCE: Duration = Duration::from_secs(60);

const NUMBERS: &str = "0 1 2 7 15 16 100 255 1024 65536 1000000 -1 2147483647 -2147483648 \
    9223372036854775807L 99999999999999999999 0.5 1e308 1f 'a' null";
const SIZES: &str = "0 1 8 1k 100k 160k 1m 2m 3m 10m 20m 64m 1g 31g 33g 4096g 16t 1x -1 \
    18446744073709551615";
const ODD_TOKENS: &str = "( ) { } [ ] < > ; , . :: -> ... @ ? : = + ++ \" ' \"\"\" /* // \\u0041 \\u \
    \0 \r \u{FEFF} \u{3000} ； 中 😀 --- class enum record interface new this super null static final \
    var void switch case default yield return break continue throw instanceof";
const STATEMENTS: [&str; 12] = [
    "snapshot \"here\";",
    "gc minor;",
    "gc full;",
    "pause;",
    "resume NAME;",
    "track fuzzed = NAME;",
    "ask \"what?\" NAME;",
    "ask \"where?\" area(NAME) + \" \" + retained(NAME) + age(NAME);",
    "expect NAME == null;",
    "thread NAME { System.out.println(NAME); pause; }",
    "expect throws Throwable { NAME = null; }",
    "System.gc();",
];
const KEYS: [&str; 16] = [
    "jdk: [6, 8, 25]",
    "startup: none",
    "heap: {eden: NUMBER, survivor: NUMBER, old: NUMBER}",
    "heap: {eden: 128, survivor: 32, old: 256}",
    "heap: {eden: 4096, survivor: 512, old: SIZE}",
    "model: {references: handles}",
    "model: {native-stack: separate, stack: expandable}",
    "model: {native-memory: SIZE}",
    "show: [operands, constant-pools, addresses, layouts, timings]",
    "at: [NUMBER, 9, 12]",
    "seed: NUMBER",
    "ends: false",
    "compiles: false",
    "params: {N: [NUMBER, NUMBER]}",
    "flags: FLAG FLAG",
    "title: &a [*a, {b: !!binary NUMBER}]",
];
const COMMANDS: [&str; 9] = [
    "run",
    "run",
    "run --format json",
    "run --format svg -o out",
    "run --format html -o out",
    "run --lang zh-CN --at 10",
    "java",
    "java -verbose:gc -XX:+PrintGCDetails",
    "exercise -o out",
];

struct Lesson {
    file_name: String,
    text: String,
}

#[test]
fn damaged_lessons_never_crash_or_hang() {
    let setting = |name| std::env::var(name).ok().map(|it| it.parse::<u64>().expect(name));
    let first = setting("JMEM_FUZZ_SEED").unwrap_or(0);
    let end = setting("JMEM_FUZZ_SECONDS").map(|it| Instant::now() + Duration::from_secs(it));
    let goes_on = |seed: &u64| end.map_or(seed - first < ROUNDS, |end| Instant::now() < end);
    let (lessons, mut faults, mut rounds, mut ran) = (corpus(), BTreeMap::new(), 0, 0);
    for seed in (first..).take_while(goes_on) {
        rounds += 1;
        match round(seed, &lessons) {
            Ok(status) => ran += u64::from(status != 2),
            Err((fault, how)) => _ = faults.entry(fault).or_insert(how),
        }
    }
    println!("{rounds} rounds, of which {ran} ran to their end");
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(ran > 0, "no damaged lesson got past the compiler");
}

fn corpus() -> Vec<Lesson> {
    let paths = [files("specs", "jmem"), files("tests/cases", "java")].concat();
    let read = |path: &Path| Lesson {
        file_name: path.file_name().unwrap().to_string_lossy().into_owned(),
        text: fs::read_to_string(path).unwrap(),
    };
    paths.iter().map(|path| read(path)).collect()
}

/// The exit status; or the fault and how to repeat it, for which the input is kept.
fn round(seed: u64, lessons: &[Lesson]) -> Result<i32, (String, String)> {
    let mut fuzzer = Fuzzer { rng: Rng::with_seed(seed), lessons };
    let lesson = fuzzer.lesson();
    let (text, line) = (fuzzer.damaged(lesson), fuzzer.command_line(lesson));
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(folder.path().join(&lesson.file_name), text).unwrap();
    match capped(folder.path(), &line.split_whitespace().collect::<Vec<_>>(), PATIENCE) {
        Ok(ran) => Ok(ran.status),
        Err(fault) => Err((fault, format!("cd {}; jmem {line}", folder.keep().display()))),
    }
}

#[derive(PartialEq, Eq, Clone, Copy)]
enum Kind {
    Name,
    TypeName,
    Number,
    Space,
    Symbol,
}

fn kind(token: &str) -> Kind {
    match token.chars().next().unwrap_or(' ') {
        first if first.is_ascii_digit() => Kind::Number,
        first if first.is_uppercase() => Kind::TypeName,
        first if first.is_alphabetic() || first == '_' => Kind::Name,
        first if first.is_whitespace() => Kind::Space,
        _ => Kind::Symbol,
    }
}

/// Each word, and each other character.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
    tokens
}

struct Fuzzer<'a> {
    rng: Rng,
    lessons: &'a [Lesson],
}

impl<'a> Fuzzer<'a> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn lesson(&mut self) -> &'a Lesson {
        &self.lessons[self.rng.usize(..self.lessons.len())]
    }

    fn word<'t>(&mut self, list: &'t str) -> &'t str {
        self.pick(&list.split(' ').collect::<Vec<_>>())
    }

    fn flag(&mut self) -> String {
        let is_modelled = |treatment| matches!(treatment, Treatment::Modelled(_));
        let wanted = self.rng.u8(..8) > 0;
        let flags: Vec<_> = FLAGS.iter().filter(|it| is_modelled(it.treatment) == wanted).collect();
        let flag = self.pick(&flags);
        match flag.syntax {
            Syntax::Switch if self.rng.bool() => flag.spelling().replace(":+", ":-"),
            Syntax::Bare | Syntax::Switch => flag.spelling(),
            Syntax::Number => flag.spelling() + self.word(NUMBERS),
            Syntax::Size => flag.spelling() + self.word(SIZES),
            Syntax::Text => flag.spelling() + self.word("gc gc* :gc*=debug::none :: a=b ="),
        }
    }

    fn command_line(&mut self, lesson: &Lesson) -> String {
        let jdk = self.word("6 7 8 11 17 21 25");
        if self.rng.u8(..20) == 0 {
            return format!("ops --jdk {jdk} {}", lesson.file_name);
        }
        let flags: Vec<_> = (0..self.rng.usize(..5) / 2).map(|_| self.flag()).collect();
        let command = self.pick(&COMMANDS);
        format!("{command} --jdk {jdk} --budget 2m {} {}", flags.join(" "), lesson.file_name)
    }

    fn damaged(&mut self, lesson: &Lesson) -> String {
        let mut text = lesson.text.clone();
        for _ in 0..self.rng.usize(2..6) / 2 {
            text = match self.rng.u8(..10) {
                0..2 if lesson.file_name.ends_with(".jmem") => self.with_key(&text),
                0..6 => self.with_other_line(&text),
                _ => self.with_other_token(&text),
            };
        }
        text
    }

    fn with_key(&mut self, text: &str) -> String {
        let template = tokens(self.pick(&KEYS));
        let fill = |token: &&str| match *token {
            "NUMBER" => self.word(NUMBERS).to_owned(),
            "SIZE" => self.word(SIZES).to_owned(),
            "FLAG" => self.flag(),
            other => other.to_owned(),
        };
        let key: String = template.iter().map(fill).collect();
        match text.strip_prefix("---\n") {
            Some(rest) => format!("---\n{key}\n{rest}"),
            None => format!("---\n{key}\n---\n{text}"),
        }
    }

    fn with_other_line(&mut self, text: &str) -> String {
        let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
        let statements: Vec<_> = (0..lines.len()).filter(|&it| lines[it].ends_with(';')).collect();
        let mut place = || self.rng.choice(&statements).copied().unwrap_or(0);
        let (here, there) = (place(), place());
        match self.rng.u8(..6) {
            0 => _ = lines.remove(here),
            1 => lines.swap(here, there),
            2 => lines.insert(here, lines[there].clone()),
            3 => {
                let donor: Vec<_> = self.lesson().text.split('\n').collect();
                lines.insert(here, self.pick(&donor).to_string());
            }
            _ => {
                let name = self.like("name", &tokens(&lines[here]));
                lines.insert(here + 1, self.pick(&STATEMENTS).replace("NAME", &name));
            }
        }
        lines.join("\n")
    }

    fn with_other_token(&mut self, text: &str) -> String {
        use Kind::{Name, Number, Symbol, TypeName};
        let tokens = tokens(text);
        let wanted = self.pick(&[Name, Name, TypeName, Number, Number, Symbol]);
        let places: Vec<_> = (0..tokens.len()).filter(|&it| kind(tokens[it]) == wanted).collect();
        let Some(&place) = self.rng.choice(&places) else { return text.to_owned() };
        let other = match self.rng.u8(..10) {
            0 => String::new(),
            1 => format!("{} {}", self.word(ODD_TOKENS), tokens[place]),
            2 => return tokens[..place].concat(),
            _ if wanted == Number => self.word(NUMBERS).to_owned(),
            _ => self.like(tokens[place], &tokens),
        };
        tokens[..place].concat() + &other + &tokens[place + 1..].concat()
    }

    /// One of the tokens that is of the same kind as `model`.
    fn like(&mut self, model: &str, tokens: &[&str]) -> String {
        let alike: Vec<_> = tokens.iter().filter(|token| kind(token) == kind(model)).collect();
        self.rng.choice(alike).unwrap_or(&model).to_string()
    }
}
