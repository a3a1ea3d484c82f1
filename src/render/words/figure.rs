//! The words of the objects view, of the grid of regions, and of the moments that `at` picks.

use super::Language;
use crate::render::text::value;
use crate::render::units::grouped;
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

    pub fn buffer_of(self, thread: &str) -> String {
        say!(self, "{thread}'s TLAB", "{thread} 的 TLAB", "{thread} 的 TLAB")
    }

    pub fn heap_regions(self) -> String {
        say!(self, "heap regions", "堆的 Region", "堆積的 Region")
    }

    pub fn each_of_size(self, size: &str) -> String {
        say!(self, "{size} each", "每个 {size}", "每個 {size}")
    }

    /// Nothing for a region that has no letter.
    pub fn region_legend(self, kind: RegionKind) -> Option<String> {
        let legend = match kind {
            RegionKind::Uncommitted | RegionKind::Free => return None,
            RegionKind::Eden => say!(self, "E eden", "E Eden 区", "E Eden 區"),
            RegionKind::Survivor => say!(self, "S survivor", "S 幸存区", "S 存活區"),
            RegionKind::Old => say!(self, "O old", "O 老年代", "O 老年代"),
            RegionKind::HumongousStart | RegionKind::HumongousRest => {
                say!(self, "H humongous", "H 巨型对象", "H 巨型物件")
            }
            RegionKind::Archive => say!(self, "A archive", "A 归档", "A 封存"),
        };
        // A letter and its meaning stay on one line.
        Some(legend.replace(' ', "\u{a0}"))
    }

    pub fn candidate_legend(self) -> String {
        say!(
            self,
            "dashed: chosen for a mixed pause",
            "虚线：已选入混合回收",
            "虛線：已選入混合回收"
        )
    }

    pub fn uncommitted_regions(self, count: u64) -> String {
        let count = grouped(count);
        say!(
            self,
            "{count} more not yet committed",
            "另有 {count} 个尚未提交",
            "另有 {count} 個尚未提交"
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
