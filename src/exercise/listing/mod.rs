//! A lesson as a reader should see it: Java that compiles, and runs as the spec does.
//!
//! | Module | Job |
//! | --- | --- |
//! | `edit` | Puts Java or a comment in place of each directive |
//! | `tidy` | Closes the gaps that this leaves |
//! | `layout` | Sorts the top level into imports, classes and `Main` |
//! | `helpers` | The class that does what `gc minor`, `thread` and `loadCopy` do |

mod edit;
mod helpers;
mod layout;
mod tidy;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lesson::Lesson;
use crate::lesson::scan::{Kind, pieces};
use crate::program::Uses;
use crate::render::printable;
use crate::render::words::Language;
use crate::report::Place;
use crate::settings::Settings;
use edit::Editor;
use helpers::Helpers;

/// Stands on both sides of a figure's number, until it is known how many figures come before.
const FIGURE: char = '\u{2}';

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Listing {
    /// The name under which javac takes it.
    pub name: String,
    code: String,
}

impl Listing {
    /// Without control characters, and without a final line end.
    pub fn code(&self, figures_before: usize) -> String {
        let part = |(index, part): (usize, &str)| match part.parse::<usize>() {
            Ok(number) if index % 2 == 1 => (figures_before + number).to_string(),
            _ => part.into(),
        };
        self.code.split(FIGURE).enumerate().map(part).collect()
    }
}

/// What a listing shows besides the code.
#[derive(Clone, Default)]
pub struct Marks {
    pub language: Language,
    /// A comment may well give an answer away.
    keep_comments: bool,
    /// Text that may mention tracked names. A name that it doesn't mention isn't introduced.
    mentions: Option<String>,
    /// By file and line.
    remarks: FxHashMap<String, BTreeMap<u32, Vec<String>>>,
}

impl Marks {
    fn new(language: Language) -> Marks {
        Marks { language, ..Marks::default() }
    }

    pub fn with_comments(language: Language) -> Marks {
        Marks { keep_comments: true, ..Marks::new(language) }
    }

    /// Introduces only the tracked names that this text mentions.
    pub fn mentioning(language: Language, text: String) -> Marks {
        Marks { mentions: Some(text), ..Marks::new(language) }
    }

    pub fn question(&mut self, place: &Place, number: usize) {
        self.add(place, self.language.question_number(number));
    }

    /// `number` counts within the exercise.
    pub fn figure(&mut self, place: &Place, number: usize) {
        self.add(place, self.language.figure_number(format!("{FIGURE}{number}{FIGURE}")));
    }

    /// Points out a line: in place of the directive there, or else above it.
    fn add(&mut self, place: &Place, remark: String) {
        let lines = self.remarks.entry(file_name(&place.file).into()).or_default();
        lines.entry(place.line).or_default().push(remark);
    }
}

/// A listing for each of the lesson's files. `uses` is empty if the lesson doesn't compile.
pub fn of(lesson: &Lesson, settings: &Settings, uses: &Uses, marks: &Marks) -> Vec<Listing> {
    let files = lesson.code();
    let texts = files.iter().map(|&(code, _)| lesson.sources.text(code));
    let mut taken: FxHashSet<String> = texts.flat_map(names).map(String::from).collect();
    let listing = |&(code, unit): &(_, Option<_>)| {
        let helpers = Helpers::new(fresh_name("Jvm", &mut taken));
        let mut editor = Editor::new(lesson, code, settings, uses, marks, helpers, &mut taken);
        editor.replace_directives(unit);
        let (name, code) = match unit {
            Some(unit) => layout::arrange(lesson, unit, settings, editor),
            None => ("Main".into(), editor.text(code.range())),
        };
        Listing { name: format!("{}.java", printable(&name)), code }
    };
    files.iter().map(listing).collect()
}

/// Whether the listing does all that the spec's `gc` directives do, and not just says so.
pub fn forces_collections(settings: &Settings, uses: &Uses) -> bool {
    !uses.any("jmem/Directives", &["fullGc"]) || settings.flags.disable_explicit_gc != Some(true)
}

/// The identifiers of some code, without those after a dot.
fn names(code: &str) -> impl Iterator<Item = &str> {
    let names = pieces(code).filter(|(kind, ..)| *kind == Kind::Name);
    names.filter_map(|(.., name)| name.split('.').next())
}

/// `wish`, with a number after it if the program has that name.
fn fresh_name(wish: &str, taken: &mut FxHashSet<String>) -> String {
    let numbered = (2..).map(|number: u32| format!("{wish}{number}"));
    let mut names = std::iter::once(wish.to_owned()).chain(numbered);
    names.find(|name| taken.insert(name.clone())).expect("numbers never run out")
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
