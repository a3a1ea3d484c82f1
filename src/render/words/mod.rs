//! Every phrase of maps and explanations, in three languages.
//!
//! A phrase is a method of [`Language`] and gives all three at once, so a missing translation
//! does not compile.

/// Formats the phrase of one language: English, Simplified Chinese, Traditional Chinese.
macro_rules! say {
    ($language:expr, $english:literal, $simplified:literal, $traditional:literal $(,)?) => {
        match $language {
            $crate::render::words::Language::English => format!($english),
            $crate::render::words::Language::SimplifiedChinese => format!($simplified),
            $crate::render::words::Language::TraditionalChinese => format!($traditional),
        }
    };
}

mod adaptive;
mod cause;
mod claim;
mod collection;
mod decision;
mod error;
mod estimate;
mod exercise;
mod figure;
mod layout;
mod life;
mod lock;
mod map;
mod placement;
mod reasons;
mod regions;
mod resize;
mod retention;
mod run;
mod stepper;

pub use reasons::Myth;

use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Language {
    #[default]
    English,
    SimplifiedChinese,
    TraditionalChinese,
}

impl Language {
    pub const ALL: [Language; 3] =
        [Language::English, Language::SimplifiedChinese, Language::TraditionalChinese];

    /// The tag that `--lang` takes and that HTML's `lang` attribute expects.
    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::SimplifiedChinese => "zh-CN",
            Language::TraditionalChinese => "zh-TW",
        }
    }

    /// Joins the items of a list inside a sentence.
    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(&say!(self, ", ", "，", "，"))
    }

    /// A subject and what there is to say about it.
    pub fn about(self, subject: &str, remark: &str) -> String {
        say!(self, "{subject}: {remark}", "{subject}：{remark}", "{subject}：{remark}")
    }

    pub fn aside(self, subject: &str, remark: &str) -> String {
        say!(self, "{subject} ({remark})", "{subject}（{remark}）", "{subject}（{remark}）")
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(tag: &str) -> Result<Language, String> {
        let known = Language::ALL.into_iter().find(|it| it.tag().eq_ignore_ascii_case(tag));
        known.ok_or_else(|| "the languages are en, zh-CN and zh-TW".to_owned())
    }
}

/// An English count with its noun, such as `1 frame` or `11,806 frames`.
fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let ending = match noun {
        _ if count == 1 => "",
        _ if noun.ends_with("ss") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", super::units::grouped(count))
}
