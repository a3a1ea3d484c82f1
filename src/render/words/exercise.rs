//! The words of worksheets and answer keys.

use super::{Language, counted};
use crate::render::units::size;

impl Language {
    pub fn worksheet(self) -> String {
        say!(self, "Worksheet", "练习卷", "練習卷")
    }

    pub fn answer_key(self) -> String {
        say!(self, "Answer key", "参考答案", "參考答案")
    }

    pub fn variant(self, number: usize) -> String {
        say!(self, "variant {number}", "第 {number} 套", "第 {number} 份")
    }

    pub fn exercise(self, number: usize) -> String {
        say!(self, "Exercise {number}", "练习 {number}", "練習 {number}")
    }

    pub fn solution(self) -> String {
        say!(self, "Answer", "答案", "答案")
    }

    pub fn figure_number(self, number: impl std::fmt::Display) -> String {
        say!(self, "figure {number}", "图 {number}", "圖 {number}")
    }

    pub fn question_number(self, number: usize) -> String {
        say!(self, "question {number}", "问题 {number}", "問題 {number}")
    }

    pub fn nth_visit(self, visit: usize) -> String {
        say!(
            self,
            "visit {visit} to that line",
            "第 {visit} 次执行到该处",
            "第 {visit} 次執行到該處"
        )
    }

    pub fn toy_heap_sizes(self, eden: u64, survivor: u64, old: u64) -> String {
        let (eden, survivor, old) = (size(eden), size(survivor), size(old));
        say!(
            self,
            "Eden has {eden}, each survivor space {survivor} and the old generation {old}.",
            "Eden 区 {eden}，每个 Survivor 区 {survivor}，老年代 {old}。",
            "Eden 區 {eden}，每個 Survivor 區 {survivor}，老年代 {old}。"
        )
    }

    /// One line of standard input.
    pub fn typed_line(self, line: &str) -> String {
        match line {
            "" => say!(self, "Input: an empty line", "输入：一个空行", "輸入：一個空行"),
            _ => say!(self, "Input: `{line}`", "输入：`{line}`", "輸入：`{line}`"),
        }
    }

    pub fn process_limit(self, bytes: u64) -> String {
        let limit = size(bytes);
        say!(
            self,
            "The process may use {limit} of native memory.",
            "进程最多可使用 {limit} 本地内存。",
            "行程最多可使用 {limit} 原生記憶體。"
        )
    }

    pub fn what_is_printed(self) -> String {
        say!(self, "What does the program print?", "程序的输出是什么？", "程式的輸出是什麼？")
    }

    pub fn why_no_compile(self) -> String {
        say!(
            self,
            "Why doesn't this compile?",
            "这段代码为什么无法通过编译？",
            "這段程式碼為什麼無法通過編譯？"
        )
    }

    pub fn describe_memory(self) -> String {
        say!(
            self,
            "The program prints nothing. What happens in its memory?",
            "程序没有输出。它的内存中发生了什么？",
            "程式沒有輸出。它的記憶體中發生了什麼事？"
        )
    }

    pub fn as_in_figure(self) -> String {
        say!(self, "See the figure.", "见图。", "見圖。")
    }

    pub fn fill_in(self) -> String {
        say!(self, "fill it in", "请填图", "請填圖")
    }

    pub fn to_decimals(self, places: usize) -> String {
        let counted = counted(places as u64, "decimal place");
        say!(
            self,
            "Round to {counted}.",
            "保留 {places} 位小数。",
            "四捨五入至小數第 {places} 位。"
        )
    }

    pub fn to_significant_digits(self, digits: usize) -> String {
        say!(
            self,
            "Round to {digits} significant digits.",
            "保留 {digits} 位有效数字。",
            "取 {digits} 位有效數字。"
        )
    }

    pub fn to_every_digit(self) -> String {
        say!(
            self,
            "Give every digit that Java prints.",
            "写出 Java 输出的每一位数字。",
            "寫出 Java 輸出的每一位數字。"
        )
    }

    pub fn lines_on_one_line(self) -> String {
        say!(
            self,
            "Write all the lines on one line, with `|` between them.",
            "请把各行写在同一行，行与行之间用 `|` 分隔。",
            "請把各行寫在同一行，行與行之間用 `|` 分隔。"
        )
    }

    pub fn on_the_stack(self) -> String {
        say!(self, "stack", "栈", "堆疊")
    }

    /// Rounded to hundredths, which sums of tenths need.
    pub fn points(self, points: f64) -> String {
        let points = (points * 100.0).round() / 100.0;
        let ending = if points == 1.0 { "" } else { "s" };
        say!(self, "{points} point{ending}", "{points} 分", "{points} 分")
    }

    /// The blanks at the top of a paper.
    pub fn student(self) -> [String; 2] {
        [say!(self, "Name", "姓名", "姓名"), say!(self, "Student number", "学号", "學號")]
    }

    pub fn all_keys(self) -> String {
        say!(self, "Keys of all variants", "各套答案一览", "各份答案一覽")
    }

    pub fn variant_heading(self) -> String {
        say!(self, "Variant", "试卷", "試卷")
    }

    pub fn marked_case(self) -> String {
        say!(
            self,
            "Nearly: check upper and lower case",
            "很接近：请检查大小写",
            "很接近：請檢查大小寫"
        )
    }

    pub fn marked_empty(self) -> String {
        say!(self, "No answer yet", "尚未作答", "尚未作答")
    }

    pub fn show_reason(self) -> String {
        say!(self, "Show the answer and why", "显示答案和理由", "顯示答案和理由")
    }

    pub fn open_in_playground(self) -> String {
        say!(self, "Open in the playground", "在演练场中打开", "在演練場中開啟")
    }

    pub fn check_answers(self) -> String {
        say!(self, "Check", "检查答案", "檢查答案")
    }

    pub fn marked_right(self) -> String {
        say!(self, "Right", "正确", "正確")
    }

    pub fn marked_wrong(self) -> String {
        say!(self, "Not yet", "不正确", "不正確")
    }

    pub fn show_answers(self) -> String {
        say!(self, "Show the answers", "显示答案", "顯示答案")
    }
}

/// The comments that take the place of directives in a listing.
impl Language {
    pub fn collects_here(self, full: bool) -> String {
        match full {
            true => say!(
                self,
                "a full collection happens here",
                "此处发生一次 Full GC",
                "此處發生一次 Full GC"
            ),
            false => say!(
                self,
                "a minor collection happens here",
                "此处发生一次 Minor GC",
                "此處發生一次 Minor GC"
            ),
        }
    }

    pub fn runs_in_thread(self, name: &str) -> String {
        say!(
            self,
            "a new thread, {name}, runs this block until it ends or waits",
            "新线程 {name} 执行此代码块，直到结束或等待",
            "新執行緒 {name} 執行此區塊，直到結束或等待"
        )
    }

    pub fn only_for_running(self) -> String {
        say!(
            self,
            "This class only makes a real JVM do what the comments above say.",
            "此类仅用于让真实的 JVM 按上面的注释执行。",
            "此類別僅用於讓真實的 JVM 按上面的註解執行。"
        )
    }

    pub fn pauses_here(self) -> String {
        say!(self, "the thread waits here", "线程在此等待", "執行緒在此等待")
    }

    pub fn resumes_here(self, name: &str) -> String {
        say!(
            self,
            "{name} goes on until it ends or waits",
            "{name} 继续执行，直到结束或等待",
            "{name} 繼續執行，直到結束或等待"
        )
    }

    pub fn names_object(self, name: &str, object: &str) -> String {
        say!(
            self,
            "call this object \"{name}\": {object}",
            "把这个对象称为“{name}”：{object}",
            "把這個物件稱為「{name}」：{object}"
        )
    }
}
