//! The words of the objects view, and of the moments that `at` picks.

use super::Language;
use crate::render::text::value;
use crate::report::map::Value;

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
