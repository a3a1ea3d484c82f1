//! What happened to one object.

use super::Language;
use crate::report::collection::{LifeEvent, LifeStep};

impl Language {
    /// One step in the life of an object.
    pub fn life_event(self, event: &LifeEvent) -> String {
        let deed = match event.step {
            LifeStep::Seen { space } => {
                let space = self.space(space);
                return say!(self, "starts in {space}", "起初位于 {space}", "起初位於 {space}");
            }
            LifeStep::Placed { reason } => return self.placement_reason(reason),
            LifeStep::Copied { age } => say!(
                self,
                "copied to a survivor space, at age {age}",
                "复制到 Survivor 区，年龄 {age}",
                "複製到 Survivor 區，年齡 {age}"
            ),
            LifeStep::Promoted { reason } => {
                self.aside(&say!(self, "promoted", "晋升", "晉升"), &self.promotion_reason(reason))
            }
            LifeStep::LeftYoung { space } => {
                let space = self.space(space);
                say!(
                    self,
                    "left in {space}, as old had no room",
                    "老年代放不下，留在 {space}",
                    "老年代放不下，留在 {space}"
                )
            }
            LifeStep::Evacuated => say!(
                self,
                "copied to another old region, so that its own could be freed",
                "复制到另一个老年代 Region，以便释放原来的 Region",
                "複製到另一個老年代 Region，以便釋放原來的 Region"
            ),
            LifeStep::Finalizable => say!(
                self,
                "found unreachable, and kept for finalize()",
                "已不可达，保留以等待 finalize()",
                "已不可達，保留以等待 finalize()"
            ),
            LifeStep::Collected => {
                say!(
                    self,
                    "found unreachable, and collected",
                    "已不可达，被回收",
                    "已不可達，被回收"
                )
            }
        };
        self.about(&self.nth_collection(event.collection), &deed)
    }

    pub fn nth_collection(self, number: u64) -> String {
        say!(self, "collection {number}", "第 {number} 次回收", "第 {number} 次回收")
    }
}
