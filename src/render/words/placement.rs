//! Why a new object went where it did, and the buffers that threads allocate in.

use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::collection::{Placed, PlacementReason};

impl Language {
    pub fn placed(self, placed: &Placed) -> String {
        let what = self.aside(&placed.object, &size(placed.size));
        let space = self.space(placed.space);
        let starts = say!(
            self,
            "{what} starts in {space}",
            "{what}直接分配在{space}",
            "{what}直接配置在{space}"
        );
        let sentence = self.about(&starts, &self.placement_reason(placed.reason));
        let more =
            say!(self, "more like it go untold", "此后同类情况不再列出", "此後同類情況不再列出");
        if placed.is_last_told { self.aside(&sentence, &more) } else { sentence }
    }

    pub(super) fn placement_reason(self, reason: PlacementReason) -> String {
        match reason {
            PlacementReason::InBuffer { threshold } => {
                let threshold = size(threshold);
                say!(
                    self,
                    "it came out of the thread's TLAB, where the pretenuring threshold of {threshold} isn't tested",
                    "它分配自线程的 TLAB，那里不检查 {threshold} 的大对象阈值",
                    "它配置自執行緒的 TLAB，那裡不檢查 {threshold} 的大物件門檻"
                )
            }
            PlacementReason::HalfOfEden { eden, eden_free } => {
                let (eden, free) = (size(eden), size(eden_free));
                say!(
                    self,
                    "eden has only {free} free, and an object of at least half its {eden} isn't worth a collection",
                    "Eden 区只剩 {free}，而对象不小于 Eden 区（{eden}）的一半，因此不触发回收",
                    "Eden 區只剩 {free}，而物件不小於 Eden 區（{eden}）的一半，因此不觸發回收"
                )
            }
            PlacementReason::Humongous { region, regions } => {
                let (region, regions) = (size(region), self.regions(regions));
                say!(
                    self,
                    "it is larger than half a region of {region}, so it gets {regions} to itself",
                    "它超过 Region（{region}）的一半，因此独占 {regions}",
                    "它超過 Region（{region}）的一半，因此獨占 {regions}"
                )
            }
            PlacementReason::EdenStaysFull { eden_free } => {
                let free = size(eden_free);
                say!(
                    self,
                    "even after collecting, eden has only {free} free",
                    "回收之后 Eden 区仍只剩 {free}",
                    "回收之後 Eden 區仍只剩 {free}"
                )
            }
        }
    }

    pub(super) fn no_survivor_buffer(self, free: u64, buffer: u64) -> String {
        let (free, buffer) = (size(free), size(buffer));
        say!(
            self,
            "the survivor space overflowed, as its last {free} can't hold another copying buffer of {buffer}",
            "Survivor 区溢出，剩余的 {free} 放不下又一个 {buffer} 的复制缓冲区",
            "Survivor 區溢出，剩餘的 {free} 放不下又一個 {buffer} 的複製緩衝區"
        )
    }

    /// What is unused of one thread's buffer, or of several other threads'.
    pub fn buffers(self, thread: Option<&str>, count: u64, capacity: u64) -> String {
        let capacity = size(capacity);
        let Some(thread) = thread else {
            let (english, count) = (counted(count, "other TLAB"), grouped(count));
            return say!(
                self,
                "unused in {english}",
                "其他 {count} 个 TLAB 的未用部分",
                "其他 {count} 個 TLAB 的未用部分"
            );
        };
        say!(
            self,
            "unused in {thread}'s TLAB of {capacity}",
            "{thread} 的 TLAB（{capacity}）的未用部分",
            "{thread} 的 TLAB（{capacity}）的未用部分"
        )
    }

    pub fn wasted_room(self) -> String {
        say!(
            self,
            "filler, where no object will go",
            "填充（不再存放对象）",
            "填充（不再存放物件）"
        )
    }
}
