//! Why a key is right, and why someone would pick a wrong choice.

use super::Language;
use crate::render::text::{label, value};
use crate::render::units::size;
use crate::report::map::Value;
use crate::report::{Fact, Origin, Share, Target, Working};

const MOST_SHARES: usize = 5;

/// A belief that gives a wrong answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Myth {
    BoxesAreShared,
    PromotionAtFifteen,
    ObjectsOnTheStack,
    FreedAtOnce,
    NoHeader,
    NoPadding,
    MainHasNoFrame,
}

impl Language {
    /// `code` is the statement that did it.
    pub fn working(self, working: &Working, code: &str) -> String {
        let told = match &working.fact {
            Fact::Assigned { target, value, origin } => {
                let assigned = self.assignment(target, value);
                let told =
                    self.list([assigned].into_iter().chain(origin.map(|it| self.origin(it))));
                self.about(&format!("`{code}`"), &told)
            }
            Fact::Returned { method, arguments, value: result } => {
                let arguments = arguments.iter().map(value).collect::<Vec<_>>().join(", ");
                let (call, result) = (format!("`{method}({arguments})`"), value(result));
                say!(
                    self,
                    "{call} returns {result}",
                    "{call} 返回 {result}",
                    "{call} 傳回 {result}"
                )
            }
            Fact::ActedOn(object) => {
                let object = label(object);
                say!(
                    self,
                    "`{code}` acts on {object}",
                    "`{code}` 作用于 {object}",
                    "`{code}` 作用於 {object}"
                )
            }
            Fact::Retains { object, parts } => {
                let parts = self.shares(parts);
                say!(
                    self,
                    "{object} and all that only it keeps alive: {parts}",
                    "{object} 及仅靠它存活的对象：{parts}",
                    "{object} 及僅靠它存活的物件：{parts}"
                )
            }
            Fact::Contains { area, parts } => {
                let (area, parts) = (self.area(area), self.shares(parts));
                say!(
                    self,
                    "what the program has in {area}, live or not yet collected: {parts}",
                    "程序在{area}中的内容（含尚未回收的）：{parts}",
                    "程式在{area}中的內容（含尚未回收的）：{parts}"
                )
            }
            Fact::Frames(runs) => {
                let frames =
                    self.list(runs.iter().map(|(method, count)| format!("{count} × `{method}`")));
                say!(
                    self,
                    "each call that hasn't returned has a frame: {frames}",
                    "每个尚未返回的调用各有一个栈帧：{frames}",
                    "每個尚未返回的呼叫各有一個堆疊框：{frames}"
                )
            }
        };
        match working.times {
            1 => told,
            times => {
                let last = say!(
                    self,
                    "the last of {times} times",
                    "共 {times} 次，此为最后一次",
                    "共 {times} 次，此為最後一次"
                );
                self.aside(&told, &last)
            }
        }
    }

    fn assignment(self, target: &Target, new: &Value) -> String {
        let target = match target {
            Target::Variable(name) => format!("`{name}`"),
            Target::Field { object, name } => {
                say!(self, "`{name}` of {object}", "{object} 的 `{name}`", "{object} 的 `{name}`")
            }
            Target::Element { array, index } => say!(
                self,
                "element {index} of {array}",
                "{array} 的元素 {index}",
                "{array} 的元素 {index}"
            ),
        };
        match (new, value(new)) {
            (Value::Reference(_), new) => {
                say!(
                    self,
                    "{target} now refers to {new}",
                    "{target} 现在指向 {new}",
                    "{target} 現在指向 {new}"
                )
            }
            (_, new) => {
                say!(self, "{target} becomes {new}", "{target} 变为 {new}", "{target} 變為 {new}")
            }
        }
    }

    fn shares(self, shares: &[Share]) -> String {
        let (told, rest) = shares.split_at(shares.len().min(MOST_SHARES));
        let share =
            |it: &Share| self.aside(&format!("{} × `{}`", it.count, it.class), &size(it.size));
        let more = (!rest.is_empty()).then(|| self.more(rest.iter().map(|it| it.count).sum()));
        match told {
            [] => say!(self, "nothing", "无", "無"),
            _ => self.list(told.iter().map(share).chain(more)),
        }
    }

    fn origin(self, origin: Origin) -> String {
        match origin {
            Origin::StringPool => say!(
                self,
                "the one string with that text in the string pool",
                "即字符串常量池中内容相同的那一个",
                "即字串池中內容相同的那一個"
            ),
            Origin::BoxCache => say!(
                self,
                "the shared box from the cache of small values",
                "即小数值缓存中共用的那个包装对象",
                "即小數值快取中共用的那個包裝物件"
            ),
        }
    }

    /// One side of a comparison.
    pub fn operand(self, code: &str, its: &Value) -> String {
        match (its, value(its)) {
            (Value::Reference(_), it) => {
                say!(self, "`{code}` refers to {it}", "`{code}` 指向 {it}", "`{code}` 指向 {it}")
            }
            (_, it) => {
                say!(self, "`{code}` is {it}", "`{code}` 的值为 {it}", "`{code}` 的值為 {it}")
            }
        }
    }

    pub fn same_object(self, object: &str) -> String {
        say!(
            self,
            "both sides refer to one object, {object}",
            "两边指向同一个对象 {object}",
            "兩邊指向同一個物件 {object}"
        )
    }

    pub fn two_objects(self, one: &str, other: &str) -> String {
        say!(
            self,
            "{one} and {other} are two objects, and `==` compares references, not contents",
            "{one} 和 {other} 是两个对象，而 `==` 比较的是引用，不是内容",
            "{one} 和 {other} 是兩個物件，而 `==` 比較的是參照，不是內容"
        )
    }

    pub fn stays_until_collected(self) -> String {
        say!(
            self,
            "no strong reference leads to it, but it stays where it is until a collection frees it",
            "已没有强引用能到达它，但在被回收之前它仍留在原处",
            "已沒有強參照能到達它，但在被回收之前它仍留在原處"
        )
    }

    pub fn no_collection_yet(self) -> String {
        say!(
            self,
            "every object so far has found room, and nothing has asked for a collection",
            "至今每个对象都分配得下，也没有代码要求回收",
            "至今每個物件都配置得下，也沒有程式碼要求回收"
        )
    }

    /// Joins the clauses of one sentence.
    pub fn clauses(self, clauses: impl IntoIterator<Item = String>) -> String {
        clauses.into_iter().collect::<Vec<_>>().join(&say!(self, "; ", "；", "；"))
    }

    pub fn choice_of_jvm(self, letter: char, jvms: &str) -> String {
        say!(
            self,
            "{letter} would be right with {jvms}",
            "若使用 {jvms}，则 {letter} 正确",
            "若使用 {jvms}，則 {letter} 正確"
        )
    }

    pub fn choice_of_myth(self, letter: char, myth: Myth) -> String {
        let myth = match myth {
            Myth::BoxesAreShared => say!(
                self,
                "boxes of equal numbers are always one object",
                "数值相等的包装对象总是同一个对象",
                "數值相等的包裝物件總是同一個物件"
            ),
            Myth::PromotionAtFifteen => say!(
                self,
                "the age for promotion is always 15",
                "晋升年龄总是 15",
                "晉升年齡總是 15"
            ),
            Myth::ObjectsOnTheStack => say!(
                self,
                "an object lives where its variable does",
                "对象和它的变量在同一个地方",
                "物件和它的變數在同一個地方"
            ),
            Myth::FreedAtOnce => say!(
                self,
                "an object is freed as soon as no variable leads to it",
                "对象一旦没有变量能到达就立即被回收",
                "物件一旦沒有變數能到達就立即被回收"
            ),
            Myth::NoHeader => {
                say!(self, "an object is only its data", "对象只包含它的数据", "物件只包含它的資料")
            }
            Myth::NoPadding => {
                say!(self, "objects aren't padded", "对象没有对齐填充", "物件沒有對齊填補")
            }
            Myth::MainHasNoFrame => say!(
                self,
                "a thread's first method has no frame",
                "线程的第一个方法没有栈帧",
                "執行緒的第一個方法沒有堆疊框"
            ),
        };
        say!(
            self,
            "{letter} follows from the myth that {myth}",
            "{letter} 出自误解：{myth}",
            "{letter} 出自誤解：{myth}"
        )
    }
}
