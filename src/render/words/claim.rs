//! The words of expectations, questions and the reasons for their answers.

use super::Language;
use crate::render::text::binding;
use crate::render::units::size;
use crate::report::map::Reach;
use crate::report::{Answer, Expectation, Reason};

impl Language {
    pub fn expectation(self, expectation: &Expectation) -> String {
        let verdict = match expectation.held {
            true => say!(self, "holds", "成立", "成立"),
            false => say!(self, "FAILS", "不成立", "不成立"),
        };
        self.about(&verdict, &expectation.text)
    }

    pub fn never_reached(self, text: &str) -> String {
        self.about(&say!(self, "never reached", "从未执行", "從未執行"), text)
    }

    pub fn question(self) -> String {
        say!(self, "question", "问题", "問題")
    }

    pub fn answer_heading(self) -> String {
        say!(self, "answer", "答案", "答案")
    }

    pub fn answer(self, answer: &Answer) -> String {
        match answer {
            Answer::Area(area) => self.area(area),
            Answer::Boolean(value) => value.to_string(),
            Answer::Number(text) | Answer::Text(text) => text.clone(),
        }
    }

    /// One of the values of the `area` query. English keeps the spec's own word.
    pub fn area(self, area: &str) -> String {
        match area {
            "eden" => say!(self, "eden", "Eden 区", "Eden 區"),
            "survivor" => say!(self, "survivor", "Survivor 区", "Survivor 區"),
            "old" => say!(self, "old", "老年代", "老年代"),
            "permgen" => say!(self, "permgen", "永久代", "永久代"),
            "metaspace" => say!(self, "metaspace", "元空间", "元空間"),
            "direct" => say!(self, "direct", "直接内存", "直接記憶體"),
            "collected" => self.collected(),
            other => other.to_owned(),
        }
    }

    /// Why an answer is what it is, a sentence for each fact.
    pub fn reason(self, reason: &Reason) -> Vec<String> {
        match reason {
            Reason::Life { object, events, path } => {
                let story = events.iter().map(|event| self.about(object, &self.life_event(event)));
                story.chain(path.iter().map(|path| self.kept_alive(path))).collect()
            }
            Reason::Size { object, header, data, padding } => {
                let (header, data, padding) = (size(*header), size(*data), size(*padding));
                vec![say!(
                    self,
                    "{object} has a header of {header}, {data} of data and {padding} of padding",
                    "{object} 由 {header} 对象头、{data} 数据和 {padding} 对齐填充组成",
                    "{object} 由 {header} 物件標頭、{data} 資料和 {padding} 對齊填補組成"
                )]
            }
            Reason::MeasuredSize { object, size: bytes } => {
                let bytes = size(*bytes);
                vec![say!(
                    self,
                    "{object} takes {bytes}, as measured on a real JVM: jmem doesn't model each of its fields",
                    "{object} 占 {bytes}，这是真实 JVM 上的实测值：jmem 没有逐个模拟它的字段",
                    "{object} 佔 {bytes}，這是真實 JVM 上的實測值：jmem 沒有逐一模擬它的欄位"
                )]
            }
            Reason::Unheld { object, reach: Reach::Garbage } => {
                vec![self.about(object, &self.unnoticed_garbage())]
            }
            Reason::Unheld { object, reach } => {
                Vec::from_iter(self.reach(*reach).map(|reach| self.about(object, &reach)))
            }
            Reason::Jvms { object, is_archived } => {
                vec![self.one_of_the_jvms(object, *is_archived)]
            }
            Reason::Interned { string } => vec![self.met_jvms_string(string)],
            Reason::CloseCall { collection, call } => {
                vec![self.about(&self.nth_collection(*collection), &self.close_call(*call))]
            }
            Reason::Side(side) => vec![binding(&side.text, &side.value)],
        }
    }
}
