//! Where an estimate, or what the JVM has for itself, decided something.

use super::Language;
use crate::render::units::size;
use crate::report::collection::CloseCall;
use crate::report::map::Label;

impl Language {
    pub fn close_call(self, call: CloseCall) -> String {
        let (CloseCall::EdenFull { by }
        | CloseCall::EdenSufficed { by }
        | CloseCall::SurvivorFull { by }
        | CloseCall::Crowded { by, .. }
        | CloseCall::NotCrowded { by, .. }) = call;
        let by = size(by);
        let (margin, otherwise) = match call {
            CloseCall::EdenFull { .. } => (
                say!(self, "eden is short by only {by}", "Eden 区只差 {by}", "Eden 區只差 {by}"),
                say!(self, "collect later", "更晚才回收", "更晚才回收"),
            ),
            CloseCall::EdenSufficed { .. } => (
                say!(
                    self,
                    "the objects before this one fit eden by only {by}",
                    "此前的对象放入 Eden 区后只余 {by}",
                    "此前的物件放入 Eden 區後只餘 {by}"
                ),
                say!(self, "collect sooner", "更早就回收", "更早就回收"),
            ),
            CloseCall::SurvivorFull { .. } => (
                say!(
                    self,
                    "the survivor space is short by only {by}",
                    "Survivor 区只差 {by}",
                    "Survivor 區只差 {by}"
                ),
                say!(self, "keep the object young", "把该对象留在新生代", "把該物件留在新生代"),
            ),
            CloseCall::Crowded { percent, .. } => (
                say!(
                    self,
                    "survivors pass {percent}% of their space by only {by}",
                    "存活对象只比 Survivor 区的 {percent}% 多 {by}",
                    "存活物件只比 Survivor 區的 {percent}% 多 {by}"
                ),
                say!(self, "promote them later", "更晚才晋升它们", "更晚才晉升它們"),
            ),
            CloseCall::NotCrowded { percent, .. } => (
                say!(
                    self,
                    "survivors stay under {percent}% of their space by only {by}",
                    "存活对象只比 Survivor 区的 {percent}% 少 {by}",
                    "存活物件只比 Survivor 區的 {percent}% 少 {by}"
                ),
                say!(self, "promote them sooner", "更早就晋升它们", "更早就晉升它們"),
            ),
        };
        say!(
            self,
            "{margin}, and the JVM's own objects are an estimate: a real run may {otherwise}",
            "{margin}，而 JVM 自身对象的大小是估计值：实际运行可能{otherwise}",
            "{margin}，而 JVM 本身物件的大小是估計值：實際執行可能{otherwise}"
        )
    }

    pub fn one_of_the_jvms(self, object: &str, is_archived: bool) -> String {
        match is_archived {
            true => say!(
                self,
                "{object} is the JVM's own, from the class-data archive that it maps at start-up",
                "{object} 属于 JVM 自身，来自启动时映射的类数据归档",
                "{object} 屬於 JVM 本身，來自啟動時映射的類別資料封存檔"
            ),
            false => say!(
                self,
                "{object} is the JVM's own, and lies with the others that it made at start-up",
                "{object} 属于 JVM 自身，与它启动时创建的其他对象在一起",
                "{object} 屬於 JVM 本身，與它啟動時建立的其他物件在一起"
            ),
        }
    }

    pub fn met_jvms_string(self, string: &Label) -> String {
        let text = string.preview.as_deref().unwrap_or_default();
        say!(
            self,
            "intern() returns the JVM's own {text}, which was pooled already (another build may not have it)",
            "intern() 返回 JVM 自身的 {text}，它早已在常量池中（其他构建版本未必有）",
            "intern() 傳回 JVM 本身的 {text}，它早已在常數池中（其他建置版本未必有）"
        )
    }
}
