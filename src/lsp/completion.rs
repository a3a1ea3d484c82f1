//! Completion of keys, their values and flags in the settings, and of directives and queries in
//! the code. It looks at the text alone, which is seldom a whole program while it is being typed.

use std::ops::Range;

use gen_lsp_types as lsp;
use lsp::CompletionItemKind as Kind;

use super::document::{Document, is_name_part};
use crate::diagnostic::FileId;
use crate::settings::flags::{FLAGS, Treatment};
use crate::settings::front::{self, HEAP_KEYS, KEYS, Key, MODEL_KEYS};

const DIRECTIVES: &[(&str, &str)] = &[
    ("snapshot", "snapshot \"label\"; captures the memory map here"),
    ("expect", "expect EXPR; fails the spec unless it is true"),
    ("expect throws", "expect throws Type \"message\" { … } needs the block to throw that"),
    ("thread", "thread name { … } runs the block in a new thread"),
    ("pause", "pause; parks this thread with its frames on show"),
    ("resume", "resume name; runs a paused thread again"),
    ("gc minor", "gc minor; forces a minor collection"),
    ("gc full", "gc full; forces a full collection"),
    ("track", "track name = EXPR; names an object without keeping it alive"),
    ("ask", "ask \"question\" EXPR; is an exercise question"),
];

const FUNCTIONS: &[(&str, &str)] =
    &[("loadCopy", "loadCopy(A.class) defines the class again in a loader of its own")];

const QUERIES: &[(&str, &str)] = &[
    ("area", "area(x): eden, survivor, old, humongous, permgen or collected"),
    ("age", "age(x): the minor collections that it has survived"),
    ("size", "size(x): its own bytes"),
    ("retained", "retained(x): the bytes that only it keeps alive"),
    ("interned", "interned(s): whether this very string is in the string pool"),
    ("used", "used(AREA): the bytes in use"),
    ("capacity", "capacity(AREA): the bytes that it can hold now"),
    ("collections", "collections(minor) or collections(full): how many there have been"),
    ("depth", "depth(): the frames on this thread's stack"),
    ("loaded", "loaded(Type): whether the class is loaded"),
    ("initialized", "initialized(Type): whether the class is initialized"),
];

const CONSTANTS: &[(&str, &str)] = &[
    ("jdk", "the release of this run"),
    ("eden", "where new objects start"),
    ("survivor", "where young objects wait between collections"),
    ("old", "the old generation"),
    ("humongous", "under G1, the regions of objects larger than half a region"),
    ("permgen", "the method area up to JDK 7"),
    ("metaspace", "the method area from JDK 8"),
    ("direct", "the native memory of direct buffers"),
    ("collected", "found dead by a collection"),
];

const COLLECTIONS: &[(&str, &str)] =
    &[("minor", "a collection of the young generation"), ("full", "a collection of everything")];

struct Offer {
    label: String,
    kind: Kind,
    detail: &'static str,
    /// Typed after the label.
    suffix: &'static str,
}

pub fn at(document: &Document, offset: usize) -> Vec<lsp::CompletionItem> {
    let (word, offers) = match settings_start(document, offset) {
        Some(start) => in_settings(document, start, offset),
        None if document.uri.0.ends_with(".java") => return Vec::new(),
        None => in_code(document, offset),
    };
    let range = document.range(word.start..offset);
    let item = |offer: Offer| lsp::CompletionItem {
        text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(lsp::TextEdit {
            range,
            new_text: format!("{}{}", offer.label, offer.suffix),
        })),
        label: offer.label,
        kind: Some(offer.kind),
        detail: (!offer.detail.is_empty()).then(|| offer.detail.into()),
        ..lsp::CompletionItem::default()
    };
    offers.into_iter().map(item).collect()
}

/// Where the YAML starts, if `offset` is in it.
fn settings_start(document: &Document, offset: usize) -> Option<usize> {
    match front::split(&document.text, FileId::default()) {
        _ if document.is_config() => Some(0),
        Ok((yaml, _)) => yaml.contains(&offset).then_some(yaml.start),
        // It isn't closed yet.
        Err(unclosed) => Some(unclosed.span?.end as usize).filter(|&start| start < offset),
    }
}

fn in_settings(document: &Document, start: usize, offset: usize) -> (Range<usize>, Vec<Offer>) {
    let before = &document.text[start..offset];
    let is_top_level = |line: &&str| line.starts_with(|c: char| c.is_alphabetic());
    let line = before.rsplit('\n').next().unwrap_or_default();
    let entry = before.rsplit('\n').find(is_top_level).filter(|_| !line.is_empty());
    let key = entry.and_then(|entry| entry.split_once(':')).map(|(key, _)| key);
    if key == Some("flags") {
        let word = document.word(offset, |c| !c.is_whitespace() && !"[],\"'".contains(c));
        return (word, flags());
    }
    let word = document.word(offset, |c| c.is_alphanumeric() || c == '-');
    let inner = document.text[start..word.start].trim_end_matches(' ').strip_suffix(':');
    let inner = inner.and_then(|it| it.rsplit([' ', '{', ',', '\n']).next());
    let offers = match key {
        None => keys(KEYS),
        Some("heap") if inner.is_none_or(|it| it == "heap") => keys(HEAP_KEYS),
        Some("model") => match inner.filter(|it| *it != "model") {
            Some(inner) => choices(MODEL_KEYS, inner),
            None => keys(MODEL_KEYS),
        },
        Some(key) => choices(KEYS, key),
    };
    (word, offers)
}

fn keys(keys: &[Key]) -> Vec<Offer> {
    let offer = |key: &Key| Offer {
        label: key.name.into(),
        kind: Kind::Property,
        detail: key.summary,
        suffix: ": ",
    };
    keys.iter().map(offer).collect()
}

fn choices(keys: &[Key], name: &str) -> Vec<Offer> {
    let choices = keys.iter().filter(|key| key.name == name).flat_map(|key| key.choices);
    choices.flat_map(|&choice| offers(&[(choice, "")], Kind::EnumMember)).collect()
}

fn flags() -> Vec<Offer> {
    let modelled = FLAGS.iter().filter(|flag| matches!(flag.treatment, Treatment::Modelled(_)));
    let spellings = modelled.flat_map(|flag| {
        let on = flag.spelling();
        let off = on.strip_prefix("-XX:+").map(|name| format!("-XX:-{name}"));
        [Some(on), off].into_iter().flatten().map(|label| (label, flag.summary))
    });
    spellings
        .map(|(label, detail)| Offer { label, kind: Kind::Value, detail, suffix: "" })
        .collect()
}

fn in_code(document: &Document, offset: usize) -> (Range<usize>, Vec<Offer>) {
    let word = document.word(offset, is_name_part);
    let before = &document.text[..word.start];
    let line = before.rsplit('\n').next().unwrap_or_default();
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let opens_with = |words: &[&str]| {
        statement
            .lines()
            .any(|line| line.split_whitespace().next().is_some_and(|it| words.contains(&it)))
    };
    let is_prose = line.contains("//") || line.matches('"').count() % 2 == 1;
    let offers = if is_prose || before.ends_with('.') {
        Vec::new()
    } else if opens_with(&["expect", "track", "ask"]) {
        let constants = offers(&[CONSTANTS, COLLECTIONS].concat(), Kind::Constant);
        offers(QUERIES, Kind::Function).into_iter().chain(constants).collect()
    } else if line.trim() == "gc" {
        offers(COLLECTIONS, Kind::Keyword)
    } else if line.trim().is_empty() || statement.trim().is_empty() {
        offers(&[DIRECTIVES, FUNCTIONS].concat(), Kind::Keyword)
    } else {
        offers(FUNCTIONS, Kind::Function)
    };
    (word, offers)
}

fn offers(words: &[(&str, &'static str)], kind: Kind) -> Vec<Offer> {
    words
        .iter()
        .map(|&(word, detail)| Offer { label: word.into(), kind, detail, suffix: "" })
        .collect()
}
