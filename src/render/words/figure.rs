//! The words of the objects view, of the grid of regions, and of the moments that `at` picks.

use super::Language;
use crate::render::text::value;

use crate::report::map::Value;
use crate::report::regions::RegionKind;

impl Language {
    pub fn stack(self) -> String {
        say!(self, "stack", "栈", "堆疊")
    }

    pub fn static_variables(self) -> String {
        say!(self, "statics", "静态变量", "靜態變數")
    }

    /// The name of the value that a frame is giving back.
    pub fn result(self) -> String {
        say!(self, "returns", "返回值", "回傳值")
    }

    pub fn filler_in_brief(self) -> String {
        say!(self, "filler", "填充", "填充")
    }

    pub fn in_buffer_of(self, thread: &str) -> String {
        let buffer = self.buffer_of(thread);
        say!(self, "in {buffer}", "在 {buffer} 中", "在 {buffer} 中")
    }

    pub fn buffer_of(self, thread: &str) -> String {
        say!(self, "{thread}'s TLAB", "{thread} 的 TLAB", "{thread} 的 TLAB")
    }

    /// A letter and its meaning, which stay on one line. Nothing where the look says it all.
    pub fn region_legend(self, kind: RegionKind) -> Option<String> {
        let sign = match kind {
            RegionKind::Free | RegionKind::HumongousRest => return None,
            RegionKind::Uncommitted => say!(self, "grey:", "灰色：", "灰色："),
            _ => kind.letter().to_string(),
        };
        Some(
            format!("{sign} {}", self.region_kind(kind))
                .replace("： ", "：")
                .replace(' ', "\u{a0}"),
        )
    }

    pub fn candidate_legend(self) -> String {
        say!(
            self,
            "dashed: chosen for a mixed pause",
            "虚线：已选入混合回收",
            "虛線：已選入混合回收"
        )
    }

    pub(super) fn before_line_again(self, line: u32, time: u32) -> String {
        let ending = match (time % 100, time % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        say!(
            self,
            "before line {line} runs for the {time}{ending} time",
            "第 {line} 行第 {time} 次执行前",
            "第 {line} 行第 {time} 次執行前"
        )
    }

    pub(super) fn method_returns(self, method: &str, result: Option<&Value>) -> String {
        match result.map(value) {
            Some(it) => {
                say!(self, "{method} returns {it}", "{method} 返回 {it}", "{method} 回傳 {it}")
            }
            None => say!(self, "{method} returns", "{method} 返回时", "{method} 返回時"),
        }
    }
}
