//! Regular expressions: searching, splitting and replacing.

mod depth;
mod subject;
mod translate;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder, RegexInput};
use rustc_hash::FxHashMap;
use subject::Subject;
use translate::Untranslatable;

use super::chars::{Chars, STRINGS};
use super::{ILLEGAL_ARGUMENT, array_of, bounds, release, string, text_of, unmodelled};
use crate::machine::prelude::*;

/// The engine doesn't say how much it backtracked, so a search that passes one of these limits is
/// repeated with the next, and pays for that.
const BACKTRACK_LIMITS: [usize; 3] = [500, 20_000, 1_000_000];
/// The most work that one call may take, since the budget isn't looked at meanwhile.
const MOST_WORK: u64 = 1_000_000_000;
const MOST_CACHED: usize = 64;
/// The work of compiling a pattern, in bytecodes.
const COMPILE_WORK: u64 = 100_000;

/// Where each group matched, in UTF-16 units. Group 0 is the whole match.
type Groups = Vec<Option<Range<usize>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Anywhere,
    AtStart,
    Whole,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    text: String,
    flags: i32,
    whole: bool,
    backtrack_limit: usize,
}

#[derive(Clone, Default)]
pub struct Cache {
    /// Copies of the cache share these, which the program can't tell from new ones.
    patterns: Rc<RefCell<FxHashMap<Pattern, Rc<Regex>>>>,
    /// The string last searched, and the number of collections then: one may free its handle.
    subject: Option<((Ref, u64), Rc<Subject>)>,
}

/// Every native takes the pattern and its flags first, and then the text if it has one.
pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "groupCount" => |m, a| {
            m.garbage(release(m).litter().pattern)?;
            Ok((compile(m, a)?.captures_len() as i32 - 1).into())
        },
        "groupNumber" => |m, a| {
            let (regex, name) = (compile(m, a)?, text_of(m, a.reference(2))?);
            Ok(group_number(&regex, &name).map_or(-1, |number| number as i32).into())
        },
        "search" => search,
        "matches" => |m, a| {
            m.garbage(release(m).litter().pattern)?;
            Ok(Search::new(m, a, Anchor::Whole)?.find(m, 0)?.is_some().into())
        },
        "split" => split,
        "replace" => replace,
        "expand" => |m, a| {
            let (regex, array) = (compile(m, a)?, a.reference(3));
            let bounds = m.memory.read::<i32>(array, 0..m.memory.length(array) as usize);
            let group =
                |&[start, end]: &[i32; 2]| (start >= 0).then_some(start as usize..end as usize);
            let mut parts = Vec::new();
            let groups = bounds.as_chunks().0.iter().map(group).collect();
            expand(m, &regex, a, a.reference(4), &groups, &mut parts)?;
            Ok(Chars::new_string(m, &parts)?.into())
        },
        _ => return None,
    })
}

impl Pattern {
    fn of(m: &mut Machine, a: &Args, anchor: Anchor) -> Result<Pattern, Stop> {
        let (text, whole) = (text_of(m, a.reference(0))?, anchor == Anchor::Whole);
        Ok(Pattern { text, flags: a.int(1), whole, backtrack_limit: BACKTRACK_LIMITS[0] })
    }

    fn compile(&self, m: &mut Machine) -> Result<Rc<Regex>, Stop> {
        if let Some(regex) = m.lang.regex.patterns.borrow().get(self) {
            return Ok(regex.clone());
        }
        m.charge(COMPILE_WORK + 1_000 * self.text.len() as u64);
        let translated = translate::translate(&self.text, self.flags, self.whole, release(m))
            .map_err(|why| match why {
                Untranslatable::Malformed(message) => {
                    m.throw("java/util/regex/PatternSyntaxException", &message)
                }
                Untranslatable::Unmodelled(what) => unmodelled(m, what),
            })?;
        let regex =
            RegexBuilder::new(&translated.text).backtrack_limit(self.backtrack_limit).build();
        let refusal = |_| unmodelled(m, &format!("the regular expression `{}`", self.text));
        let regex = Rc::new(regex.map_err(refusal)?);
        let mut patterns = m.lang.regex.patterns.borrow_mut();
        if patterns.len() >= MOST_CACHED {
            patterns.clear();
        }
        patterns.insert(self.clone(), regex.clone());
        Ok(regex)
    }

    /// Whether a look-ahead may read all the rest of the text at each step.
    fn looks_far(&self) -> bool {
        let after = |opening| self.text.split_once(opening).map_or("", |(_, rest)| rest);
        ["(?=", "(?!"].into_iter().any(|opening| after(opening).contains(['*', '+', '{']))
    }
}

fn compile(m: &mut Machine, a: &Args) -> Result<Rc<Regex>, Stop> {
    Pattern::of(m, a, Anchor::Anywhere)?.compile(m)
}

fn group_number(regex: &Regex, name: &str) -> Option<usize> {
    regex.capture_names().position(|it| it == Some(name))
}

struct Search {
    pattern: Pattern,
    regex: Rc<Regex>,
    subject: Rc<Subject>,
    anchor: Anchor,
    work: u64,
}

impl Search {
    fn new(m: &mut Machine, a: &Args, anchor: Anchor) -> Result<Search, Stop> {
        let pattern = Pattern::of(m, a, anchor)?;
        let regex = pattern.compile(m)?;
        let key = (a.reference(2), m.memory.minor_collections() + m.memory.full_collections());
        let subject = match &m.lang.regex.subject {
            Some((known, subject)) if *known == key => subject.clone(),
            _ => Rc::new(Subject::new(&Chars::of_string(m, key.0).read(m)?)),
        };
        m.lang.regex.subject = Some((key, subject.clone()));
        Ok(Search { pattern, regex, subject, anchor, work: 0 })
    }

    /// After an empty match Java moves on by one unit, which may be only half a character.
    fn matches_between_surrogates(&self) -> bool {
        let (halves, middle) = ("\u{FFFD}\u{FFFD}", '\u{FFFD}'.len_utf8());
        let found = self.regex.find_input(RegexInput::new(halves).from_pos(middle).anchored(true));
        found.is_ok_and(|found| found.is_some_and(|it| it.range().is_empty()))
    }

    fn pay(&mut self, m: &mut Machine, work: usize) -> Result<(), Stop> {
        m.charge(work as u64);
        self.work += work as u64;
        if self.work > MOST_WORK { Err(too_slow(m)) } else { Ok(()) }
    }

    fn find(&mut self, m: &mut Machine, from: usize) -> Result<Option<Groups>, Stop> {
        let Some(start) = self.subject.byte_offset(from) else { return Ok(None) };
        if self.subject.is_inside_pair(from) && self.matches_between_surrogates() {
            return Ok(Some(vec![Some(from..from); self.regex.captures_len()]));
        }
        let subject = self.subject.clone();
        let (text, anchored) = (subject.text(), self.anchor != Anchor::Anywhere);
        let read_ahead = if self.pattern.looks_far() { text.len() - start } else { 0 };
        self.pay(m, read_ahead * read_ahead / 4)?;
        let (mut regex, mut limits) = (self.regex.clone(), BACKTRACK_LIMITS[1..].iter());
        let found = loop {
            let input = RegexInput::new(text).from_pos(start).anchored(anchored);
            if let Ok(found) = regex.captures_input(input) {
                break found;
            }
            let &backtrack_limit = limits.next().ok_or_else(|| too_slow(m))?;
            self.pay(m, backtrack_limit * (20 + read_ahead))?;
            regex = Pattern { backtrack_limit, ..self.pattern.clone() }.compile(m)?;
        };
        let whole = found.as_ref().and_then(|it| it.get(0)).map(|it| it.range());
        let (tried, end) = whole.as_ref().map_or((start, text.len()), |it| (it.start, it.end));
        depth::check(m, &self.pattern, text, tried..end, anchored || whole.is_some())?;
        self.pay(m, 300 + 8 * end.saturating_sub(start))?;
        Ok(found.map(|groups| {
            groups.iter().map(|group| group.map(|it| self.subject.unit_range(it.range()))).collect()
        }))
    }
}

fn too_slow(m: &mut Machine) -> Stop {
    unmodelled(m, "a regular expression that backtracks or reads ahead this much")
}

/// Where the next search starts, so that an empty match isn't found again.
fn after(found: &Range<usize>) -> usize {
    found.end + usize::from(found.is_empty())
}

fn search(m: &mut Machine, a: &Args) -> Outcome {
    let anchor = match a.int(4) {
        0 => Anchor::Anywhere,
        1 => Anchor::AtStart,
        _ => Anchor::Whole,
    };
    let found = Search::new(m, a, anchor)?.find(m, a.int(3) as usize)?;
    for (group, index) in found.iter().flatten().zip((0..).step_by(2)) {
        let (start, end) = group.as_ref().map_or((-1, -1), |it| (it.start as i32, it.end as i32));
        m.memory.store(a.reference(5), index, start);
        m.memory.store(a.reference(5), index + 1, end);
    }
    Ok(found.is_some().into())
}

fn split(m: &mut Machine, a: &Args) -> Outcome {
    let (text, limit) = (a.reference(2), a.int(3));
    let chars = Chars::of_string(m, text);
    let single =
        translate::single_character(&text_of(m, a.reference(0))?).filter(|_| a.int(1) == 0);
    let mut search =
        if single.is_some() { None } else { Some(Search::new(m, a, Anchor::Anywhere)?) };
    let (mut pieces, mut kept_from, mut next) = (Vec::new(), 0, 0);
    while limit <= 0 || pieces.len() + 1 < limit as usize {
        let found = match &mut search {
            Some(search) => search.find(m, next)?.and_then(|groups| groups[0].clone()),
            None => usize::try_from(chars.find(m, single.as_slice(), next as i32))
                .ok()
                .map(|at| at..at + 1),
        };
        let Some(found) = found else { break };
        if found.end > 0 || release(m).splits_off_empty_start() {
            pieces.push(kept_from..found.start);
        }
        m.reserve_host(size_of_val(&pieces[..]) as u64)?;
        m.charge(100);
        (kept_from, next) = (found.end, after(&found));
    }
    pieces.push(kept_from..chars.len);
    while limit == 0 && kept_from > 0 && pieces.pop_if(|last| Range::is_empty(last)).is_some() {}
    let litter = release(m).litter();
    m.garbage(litter.split + if search.is_some() { litter.pattern } else { 0 })?;
    array_of(m, &STRINGS, pieces, |m, piece| string::substring(m, text, piece))
}

fn replace(m: &mut Machine, a: &Args) -> Outcome {
    let (mut search, chars) =
        (Search::new(m, a, Anchor::Anywhere)?, Chars::of_string(m, a.reference(2)));
    let (mut parts, mut kept_from, mut next) = (Vec::new(), 0, 0);
    while let Some(groups) = search.find(m, next)?
        && let Some(found) = &groups[0]
    {
        parts.push(chars.slice(kept_from..found.start));
        expand(m, &search.regex, a, a.reference(3), &groups, &mut parts)?;
        (kept_from, next) = (found.end, after(found));
        if !a.boolean(4) {
            break;
        }
    }
    m.garbage(release(m).litter().pattern)?;
    if parts.is_empty() {
        return Ok(a.value(2));
    }
    parts.push(chars.skip(kept_from));
    Ok(Chars::new_string(m, &parts)?.into())
}

/// Adds the parts of a replacement, with each `$1` or `${name}` taken from the match.
fn expand(
    m: &mut Machine,
    regex: &Regex,
    a: &Args,
    replacement: Ref,
    groups: &Groups,
    parts: &mut Vec<Chars>,
) -> Result<(), Stop> {
    m.non_null(replacement)?;
    m.reserve_host(size_of_val(&parts[..]) as u64)?;
    let (text, template) = (Chars::of_string(m, a.reference(2)), Chars::of_string(m, replacement));
    let units = template.read(m)?;
    let (mut plain_from, mut index) = (0, 0);
    while let Some(&unit) = units.get(index) {
        if unit == u16::from(b'\\') {
            if index + 1 == units.len() {
                return Err(m.throw(ILLEGAL_ARGUMENT, "character to be escaped is missing"));
            }
            parts.push(template.slice(plain_from..index));
            (plain_from, index) = (index + 1, index + 2);
        } else if unit == u16::from(b'$') {
            let (group, length) = group_reference(m, regex, &units[index + 1..])?;
            parts.push(template.slice(plain_from..index));
            parts.extend(groups.get(group).cloned().flatten().map(|range| text.slice(range)));
            index += 1 + length;
            plain_from = index;
        } else {
            index += 1;
        }
    }
    parts.push(template.skip(plain_from));
    Ok(())
}

/// The group that the text after a `$` names, and how long that name is.
fn group_reference(m: &mut Machine, regex: &Regex, after: &[u16]) -> Result<(usize, usize), Stop> {
    if after.first() == Some(&u16::from(b'{')) {
        let Some(close) = after.iter().position(|&unit| unit == u16::from(b'}')) else {
            return Err(m.throw(ILLEGAL_ARGUMENT, "named capturing group is missing trailing '}'"));
        };
        let name = String::from_utf16_lossy(&after[1..close]);
        let unknown = || m.throw(ILLEGAL_ARGUMENT, format!("No group with name {{{name}}}"));
        return Ok((group_number(regex, &name).ok_or_else(unknown)?, close + 1));
    }
    let mut digits = after.iter().map_while(|&unit| char::from_u32(unit.into())?.to_digit(10));
    let Some(first) = digits.next().map(|digit| digit as usize) else {
        let detail = if after.is_empty() { ": group index is missing" } else { "" };
        return Err(m.throw(ILLEGAL_ARGUMENT, format!("Illegal group reference{detail}")));
    };
    if first >= regex.captures_len() {
        return Err(m.throw(bounds::IN_GENERAL, format!("No group {first}")));
    }
    // Further digits belong to the number for as long as there is such a group.
    let longer = digits.scan(first, |number, digit| {
        *number = *number * 10 + digit as usize;
        (*number < regex.captures_len()).then_some(*number)
    });
    Ok(longer.zip(2..).last().unwrap_or((first, 1)))
}
