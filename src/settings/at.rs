//! The items of the `at` key: moments of a program that has no `snapshot` in it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Complaint;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct At {
    pub site: Site,
    /// Which of the times that the run comes there, counted from 1.
    pub times: RangeInclusive<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Site {
    /// Before this line of the main source file runs.
    Line(u32),
    /// As a method returns: `fact`, or `Maths.fact`.
    Return(String),
}

const EVERY_TIME: RangeInclusive<u32> = 1..=u32::MAX;

impl Site {
    fn usual_times(&self) -> RangeInclusive<u32> {
        if matches!(self, Site::Line(_)) { 1..=1 } else { EVERY_TIME }
    }

    /// `class` is a binary name, with dots or slashes.
    pub fn is_return_of(&self, class: &str, method: &str) -> bool {
        let Site::Return(wanted) = self else { return false };
        let simple = class.rsplit(['/', '.', '$']).next().unwrap_or(class);
        let method = if method == "<init>" { simple } else { method };
        match wanted.rsplit_once('.') {
            Some((owner, name)) => {
                name == method && owner.rsplit(['.', '$']).next() == Some(simple)
            }
            None => wanted == method,
        }
    }
}

impl At {
    /// Reads items that are set apart by commas, or by spaces if they are lines.
    pub fn list(text: &str) -> Result<Vec<At>, Complaint> {
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        let words = items.flat_map(|item| match item.starts_with(|it: char| it.is_ascii_digit()) {
            true => item.split_whitespace().collect(),
            false => vec![item],
        });
        words.map(str::parse).collect()
    }
}

impl FromStr for At {
    type Err = Complaint;

    fn from_str(text: &str) -> Result<At, Complaint> {
        let read = || {
            let (site, times) = text.split_once('#').map_or((text, None), |it| (it.0, Some(it.1)));
            let site = match site.split_whitespace().collect::<Vec<_>>()[..] {
                [line] => Site::Line(line.parse().ok()?),
                [method, "returns"] => Site::Return(method.to_owned()),
                _ => return None,
            };
            let times = match times.map(str::trim) {
                None => site.usual_times(),
                Some("all") => EVERY_TIME,
                Some(times) => {
                    let (first, last) = times.split_once("..").unwrap_or((times, times));
                    first.parse().ok().filter(|&it| it > 0)?..=last.parse().ok()?
                }
            };
            (!times.is_empty()).then_some(At { site, times })
        };
        read().ok_or_else(|| {
            Complaint::new(format!("`{text}` isn't a line number or a method's return")).hint(
                "write `12`, `12#3` for the third time it runs, `12#1..4`, `12#all` or `fact returns`",
            )
        })
    }
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.site {
            Site::Line(line) => write!(f, "{line}")?,
            Site::Return(method) => write!(f, "{method} returns")?,
        }
        match self.times.clone().into_inner() {
            _ if self.times == self.site.usual_times() => Ok(()),
            (1, u32::MAX) => f.write_str("#all"),
            (first, last) if first == last => write!(f, "#{first}"),
            (first, last) => write!(f, "#{first}..{last}"),
        }
    }
}
