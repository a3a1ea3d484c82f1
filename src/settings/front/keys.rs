//! Each key, and how its value is read.

use std::str::FromStr;

use encoding_rs::Encoding;
use serde::de::MapAccess;

use super::picture::PICTURE_KEYS;
use super::reader::{Found, Items, Mapping, Section, Text, fail};
use super::{FrontMatter, Listed, Placed};
use crate::settings::flags::parse_size;
use crate::settings::params::Values;
use crate::settings::{
    Area, At, Complaint, Detail, Jvm, Model, Param, ParamValue, Release, Show, Startup, ToyHeap,
    ToyRegions,
};

/// A key, for hints and completion.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    /// The words that it takes, if they are few.
    pub choices: &'static [&'static str],
    pub summary: &'static str,
}

pub(super) const fn key(
    name: &'static str,
    choices: &'static [&'static str],
    summary: &'static str,
) -> Key {
    Key { name, choices, summary }
}

pub(super) const BOOLEANS: &[&str] = &["true", "false"];
const STARTUPS: &[&str] = &["real", "none"];

pub const SHOW_WORDS: &[&str] = &[
    "stacks",
    "heap",
    "method-area",
    "string-pool",
    "direct",
    "code-cache",
    "operands",
    "constant-pools",
    "addresses",
    "layouts",
    "timings",
    "histogram",
    "holders",
];
const AREAS: [Area; 6] =
    [Area::Stacks, Area::Heap, Area::MethodArea, Area::StringPool, Area::Direct, Area::CodeCache];
const DETAILS: [Detail; 7] = [
    Detail::Operands,
    Detail::ConstantPools,
    Detail::Addresses,
    Detail::Layouts,
    Detail::Timings,
    Detail::Histogram,
    Detail::Holders,
];

pub const KEYS: &[Key] = &[
    key("title", &[], "The heading in reports and exercises"),
    key("jdk", &["6", "7", "8", "11", "17", "21", "25"], "A release, or a list of them"),
    key(
        "jvm",
        &Jvm::NAMES,
        "Serial without TLABs, as books assume, or what plain `java` picks; or both",
    ),
    key("flags", &[], "HotSpot's flags, spelled as for `java`"),
    key("startup", STARTUPS, "Whether the JVM's own start-up objects take room"),
    key("heap", &[], "A toy heap, such as {eden: 128, survivor: 32, old: 256}"),
    key("model", &[], "What the JVM specification allows and HotSpot doesn't do"),
    key("show", SHOW_WORDS, "The areas and details that maps include"),
    PICTURE_KEYS[0],
    PICTURE_KEYS[1],
    PICTURE_KEYS[2],
    PICTURE_KEYS[3],
    PICTURE_KEYS[4],
    PICTURE_KEYS[5],
    key("source", &[], "A .java file of the project to run"),
    key("at", &[], "Lines before which a map is captured, such as 12 or 12#3, or `fact returns`"),
    key("input", &[], "The program's standard input"),
    key("params", &[], "Constants that vary between the variants of an exercise"),
    key("seed", &[], "Picks the variants and the thread interleaving"),
    key("points", &[], "What each of an exercise's questions is worth"),
    key("paper", &[], "The title and instructions of the paper that an exercise is in"),
    key("encoding", &[], "The encoding of sources that aren't Unicode, such as gbk"),
    key("compiles", BOOLEANS, "False for a spec that is about a compile error"),
    key("ends", BOOLEANS, "False for a spec about a program that never ends"),
];

pub const HEAP_KEYS: &[Key] = &[
    key("eden", &[], "Bytes of Eden"),
    key("survivor", &[], "Bytes of each of the two survivor spaces"),
    key("old", &[], "Bytes of the old generation"),
    key("region", &[], "Instead of those three: the bytes of each of G1's regions"),
    key("regions", &[], "How many regions there are"),
    key("young", &[], "How many regions Eden and the survivors may take"),
];

/// The first choice of each is HotSpot's.
pub const MODEL_KEYS: &[Key] = &[
    key("references", &["direct", "handles"], "How a reference leads to its object"),
    key("native-stack", &["merged", "separate"], "Where native frames go"),
    key("stack", &["fixed", "expandable"], "Whether a stack grows on demand"),
    key("native-memory", &[], "The process's limit, such as 64m"),
];

impl Section for FrontMatter {
    const KEYS: &'static [Key] = KEYS;

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error> {
        match &*key {
            "title" => self.title = text(map, |it| Ok((!it.is_empty()).then(|| it.trim().into())))?,
            "jdk" => {
                let found = words(map, is_list_separator, parse_release)?;
                self.jdk = Listed::new(found.items, found.listed);
            }
            "jvm" => {
                let found = words(map, is_list_separator, parse_jvm)?;
                self.jvm = Listed::new(found.items, found.listed);
            }
            "flags" => self.flags = placed(words(map, char::is_whitespace, |it| Ok(it.into()))?),
            "startup" => {
                let startup = [Startup::Real, Startup::None][choice(map, &key, STARTUPS)?];
                self.startup = Some(startup.into());
            }
            "heap" => {
                let sizes = map.next_value_seed(Mapping::<HeapSizes>::default())?;
                self.heap = sizes.whole().ok().map(Placed::from);
            }
            "model" => self.model = Some(map.next_value_seed(Mapping::default())?),
            "show" => self.show = Some(show(&words(map, is_list_separator, show_word)?.items)),
            "source" => self.source = placed(words(map, |_| false, |it| Ok(it.into()))?),
            "at" => {
                let items = Items::new(|value: ParamValue| At::list(&value.to_string()));
                self.at = placed(map.next_value_seed(items)?);
            }
            _ if PICTURE_KEYS.iter().any(|it| it.name == key) => self.picture.read(key, map)?,
            "params" => self.params = Some(map.next_value_seed(Mapping::default())?),
            "input" => self.input = Some(text(map, |it| Ok(it.into()))?),
            "seed" => self.seed = Some(text(map, |it| number(it, "seed"))?),
            "points" => self.points = Some(text(map, super::cover::points)?),
            "paper" => self.paper = map.next_value_seed(Mapping::default())?,
            "encoding" => self.encoding = Some(text(map, parse_encoding)?),
            "compiles" => self.compiles = Some((choice(map, &key, BOOLEANS)? == 0).into()),
            _ => self.ends = Some(choice(map, &key, BOOLEANS)? == 0),
        }
        Ok(())
    }
}

#[derive(Default)]
struct HeapSizes {
    eden: Option<u64>,
    survivor: Option<u64>,
    old: Option<u64>,
    region: Option<u64>,
    regions: Option<u64>,
    young: Option<u64>,
}

impl HeapSizes {
    fn whole(&self) -> Result<ToyHeap, Complaint> {
        match ([self.eden, self.survivor, self.old], [self.region, self.regions, self.young]) {
            ([Some(eden), Some(survivor), Some(old)], [None, None, None]) => {
                Ok(ToyHeap::Spaces { eden, survivor, old })
            }
            ([None, None, None], [Some(size), Some(count), young]) => {
                let regions = ToyRegions::new(size, count, young);
                if regions.young >= count {
                    let message = format!(
                        "{} young regions leave none of {count} to copy into",
                        regions.young
                    );
                    return Err(Complaint::new(message).hint("make `young` smaller than `regions`"));
                }
                Ok(ToyHeap::Regions(regions))
            }
            (_, [None, None, None]) => {
                Err(Complaint::new("a toy heap needs `eden`, `survivor` and `old`")
                    .hint("as in `heap: {eden: 128, survivor: 32, old: 256}`"))
            }
            _ => Err(Complaint::new(
                "a toy heap of regions needs `region` and `regions`, and has no spaces",
            )
            .hint("as in `heap: {region: 256, regions: 16}`; `young: 4` limits the young ones")),
        }
    }
}

impl Section for HeapSizes {
    const KEYS: &'static [Key] = HEAP_KEYS;

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error> {
        match &*key {
            "eden" => self.eden = Some(text(map, toy_size)?),
            "survivor" => self.survivor = Some(text(map, toy_size)?),
            "old" => self.old = Some(text(map, toy_size)?),
            "region" => self.region = Some(text(map, region_size)?),
            "regions" => self.regions = Some(text(map, |it| region_count(it, 3))?),
            _ => self.young = Some(text(map, |it| region_count(it, 1))?),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Complaint> {
        self.whole().map(drop)
    }
}

impl Section for Model {
    const KEYS: &'static [Key] = MODEL_KEYS;

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error> {
        let choices = MODEL_KEYS.iter().find(|it| it.name == key).map_or(&[][..], |it| it.choices);
        match &*key {
            "references" => self.handles = choice(map, &key, choices)? == 1,
            "native-stack" => self.separate_native_stack = choice(map, &key, choices)? == 1,
            "stack" => self.expandable_stack = choice(map, &key, choices)? == 1,
            _ => self.native_memory = Some(text(map, size)?),
        }
        Ok(())
    }
}

impl Section for Vec<Param> {
    const KEYS: &'static [Key] = &[];

    fn check_key(name: &str) -> Result<(), Complaint> {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        if name.chars().all(is_part) && name.starts_with(|c: char| !c.is_numeric()) {
            return Ok(());
        }
        Err(Complaint::new(format!("`{name}` can't be the name of a constant"))
            .hint("use letters, digits and `_`, as in Java"))
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, name: String, map: &mut A) -> Result<(), A::Error> {
        let found = map.next_value_seed(Items::new(|value| Ok(vec![value])))?;
        let values = param_values(&name, found).map_err(fail)?;
        self.push(Param { name, values });
        Ok(())
    }
}

fn param_values(name: &str, found: Found<ParamValue>) -> Result<Values, Complaint> {
    let kind = |value: &ParamValue| match value {
        ParamValue::String(_) => "strings",
        ParamValue::Boolean(_) => "booleans",
        _ => "numbers",
    };
    let fault = |what: &str| Complaint::new(format!("the parameter `{name}` {what}"));
    match &found.items[..] {
        [] => {
            Err(fault("has no value").hint("give a list such as `[1, 2, 4]`, or a range: `1..8`"))
        }
        [ParamValue::String(text)] if !found.listed && text.contains("..") => range(text)
            .ok_or_else(|| {
                fault(&format!("has a range that can't be read: `{text}`"))
                    .hint("write the lower end first, as in `1..8` or `10..100 step 10`")
            }),
        [first, rest @ ..] => match rest.iter().find(|other| kind(other) != kind(first)) {
            Some(other) => Err(fault(&format!("mixes {} with {}", kind(first), kind(other)))
                .hint("a constant has one type; quote a value to make it a string")),
            None => Ok(Values::List(found.items)),
        },
    }
}

fn range(text: &str) -> Option<Values> {
    let (ends, step) = text.split_once("step").unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..=").or_else(|| ends.split_once(".."))?;
    let (from, to) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
    let step = step.trim().parse().ok()?;
    (from <= to && step > 0).then_some(Values::Range { from, to, step })
}

/// Reads `8`, `1.8`, `1.8.0_202`, `17.0.2` or `jdk8`.
pub fn parse_release(text: &str) -> Result<Release, Complaint> {
    let lower = text.trim().to_ascii_lowercase();
    let version = lower.trim_start_matches("jdk").trim_start_matches("java");
    let major = version.strip_prefix("1.").unwrap_or(version).split(['.', 'u']).next();
    major.and_then(|it| it.parse().ok()).and_then(Release::from_number).ok_or_else(|| {
        let known = Release::ALL.map(|release| release.number().to_string()).join(", ");
        Complaint::new(format!("jmem doesn't know a release `{text}`"))
            .hint(format!("choose from {known}"))
    })
}

pub fn parse_jvm(word: &str) -> Result<Jvm, Complaint> {
    Ok(Jvm::ALL[position(word.trim(), "`jvm` value", &Jvm::NAMES)?])
}

pub fn parse_encoding(label: &str) -> Result<&'static Encoding, Complaint> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let usual = ["utf-8", "gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252"];
        Complaint::unknown("encoding", label, usual)
    })
}

fn show_word(word: &str) -> Result<usize, Complaint> {
    position(word, "area or detail", SHOW_WORDS)
}

/// The value of `show` as an option gives it, such as `heap,histogram`.
pub fn parse_show(text: &str) -> Result<Show, Complaint> {
    let words = text.split(is_list_separator).filter(|word| !word.is_empty());
    Ok(show(&words.map(show_word).collect::<Result<Vec<_>, _>>()?))
}

fn show(words: &[usize]) -> Show {
    let detail = |index: &usize| DETAILS.get(index.checked_sub(AREAS.len())?).copied();
    Show {
        areas: words.iter().filter_map(|&index| AREAS.get(index).copied()).collect(),
        details: words.iter().filter_map(detail).collect(),
    }
}

fn size(text: &str) -> Result<u64, Complaint> {
    parse_size(text).ok_or_else(|| {
        Complaint::new(format!("`{text}` isn't a size"))
            .hint("write bytes, or a number with `k`, `m` or `g`, as in `128` or `64m`")
    })
}

fn toy_size(text: &str) -> Result<u64, Complaint> {
    match size(text)? {
        bytes @ 8..=0x4000_0000 if bytes % 8 == 0 => Ok(bytes),
        _ => Err(Complaint::new(format!("a space of a toy heap can't have the size `{text}`"))
            .hint("objects are aligned to 8 bytes, so choose a multiple of 8, from 8 to 1g")),
    }
}

fn region_size(text: &str) -> Result<u64, Complaint> {
    match size(text)? {
        bytes @ ToyRegions::LEAST_SIZE..=0x10_0000 if bytes.is_power_of_two() => Ok(bytes),
        _ => Err(Complaint::new(format!("a region of a toy heap can't have the size `{text}`"))
            .hint("choose a power of two, from 64 to 1m")),
    }
}

fn region_count(text: &str, least: u64) -> Result<u64, Complaint> {
    match number(text, "number of regions")? {
        count if (least..=ToyRegions::MOST).contains(&count) => Ok(count),
        _ => Err(Complaint::new(format!("a toy heap can't have {text} regions here"))
            .hint(format!("choose from {least} to {}", ToyRegions::MOST))),
    }
}

fn number<T: FromStr>(text: &str, what: &str) -> Result<T, Complaint> {
    let complaint = || Complaint::new(format!("`{text}` isn't a {what}"));
    text.parse().map_err(|_| complaint().hint("write a whole number that isn't negative"))
}

pub(super) fn position(word: &str, what: &str, known: &[&str]) -> Result<usize, Complaint> {
    let index = known.iter().position(|known| known.eq_ignore_ascii_case(word));
    index.ok_or_else(|| Complaint::unknown(what, word, known.iter().copied()))
}

pub(super) fn is_list_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

pub(super) fn placed<T>(found: Found<T>) -> Option<Vec<Placed<T>>> {
    Some(found.items.into_iter().map(Placed::from).collect())
}

pub(super) fn text<'de, T, A: MapAccess<'de>>(
    map: &mut A,
    read: impl FnOnce(&str) -> Result<T, Complaint>,
) -> Result<T, A::Error> {
    map.next_value_seed(Text(read))
}

pub(super) fn choice<'de, A: MapAccess<'de>>(
    map: &mut A,
    key: &str,
    known: &[&str],
) -> Result<usize, A::Error> {
    text(map, |word| position(word, &format!("`{key}` value"), known))
}

pub(super) fn words<'de, T, A: MapAccess<'de>>(
    map: &mut A,
    separates: fn(char) -> bool,
    read: fn(&str) -> Result<T, Complaint>,
) -> Result<Found<T>, A::Error> {
    map.next_value_seed(Items::new(|value| {
        value.to_string().split(separates).filter(|word| !word.is_empty()).map(read).collect()
    }))
}
