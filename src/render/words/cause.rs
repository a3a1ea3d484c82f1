//! Why a collection happened.

use super::Language;
use super::regions::pause_name;
use crate::render::units::size;
use crate::report::collection::{Cause, Collection, FullReason, Kind, Minor};

impl Language {
    /// The kind of collection, and its cause.
    pub fn collection(self, collection: &Collection) -> String {
        let kind = match collection.kind {
            Kind::Minor(Minor { evacuation, .. }) => {
                let minor = say!(self, "minor collection", "Minor GC", "Minor GC");
                match evacuation.and_then(|it| pause_name(it.kind)) {
                    Some(name) => self.aside(&minor, name),
                    None => minor,
                }
            }
            Kind::Marking(_) => {
                say!(self, "Remark and Cleanup", "最终标记与清理", "最終標記與清理")
            }
            Kind::Full(_) => say!(self, "full collection", "Full GC", "Full GC"),
            Kind::Sweep(_) => say!(self, "sweep of old", "老年代标记-清除", "老年代標記-清除"),
        };
        let why = match &collection.kind {
            Kind::Minor(_) | Kind::Marking(_) => None,
            Kind::Full(full) => self.full_reason(full.reason),
            Kind::Sweep(sweep) => self.full_reason(sweep.reason),
        };
        self.about(&kind, &why.unwrap_or_else(|| self.cause(collection.cause)))
    }

    fn cause(self, cause: Cause) -> String {
        match cause {
            Cause::AllocationFailure { requested, eden_free } => {
                let (asked, free) = (size(requested), size(eden_free));
                say!(
                    self,
                    "a new object needs {asked}, and eden has {free} free",
                    "新对象需要 {asked}，而 Eden 区只剩 {free}",
                    "新物件需要 {asked}，而 Eden 區只剩 {free}"
                )
            }
            Cause::Regions(cause) => self.region_cause(cause),
            Cause::MarkingDone => self.marking_done(),
            Cause::SystemGc => {
                say!(self, "System.gc() was called", "调用了 System.gc()", "呼叫了 System.gc()")
            }
            Cause::Directive => {
                say!(self, "the spec asks for it", "由 gc 指令触发", "由 gc 指令觸發")
            }
            Cause::DirectMemory { requested, used, limit } => {
                let (asked, usage) = (size(requested), self.usage(used, limit));
                say!(
                    self,
                    "a direct buffer needs {asked} with {usage} in use, so the library calls System.gc()",
                    "直接缓冲区需要 {asked}，而已使用 {usage}，类库因此调用 System.gc()",
                    "直接緩衝區需要 {asked}，而已使用 {usage}，類別庫因此呼叫 System.gc()"
                )
            }
            Cause::Metadata { threshold, .. } => {
                let mark = size(threshold);
                say!(
                    self,
                    "the method area reached {mark}, by an estimate of its classes' sizes",
                    "按类大小的估计值，方法区达到 {mark}",
                    "按類別大小的估計值，方法區達到 {mark}"
                )
            }
            Cause::Occupancy { percent, threshold } => say!(
                self,
                "old is {percent}% full, and a sweep starts at {threshold}%",
                "老年代已用 {percent}%，达到 {threshold}% 即开始清除",
                "老年代已用 {percent}%，達到 {threshold}% 即開始清除"
            ),
        }
    }

    fn full_reason(self, reason: FullReason) -> Option<String> {
        Some(match reason {
            FullReason::Requested => return None,
            FullReason::Pretenured { threshold, old_free } => {
                let (threshold, free) = (size(threshold), size(old_free));
                say!(
                    self,
                    "an object of {threshold} or more starts in old, which has only {free} free",
                    "不小于 {threshold} 的对象直接进入老年代，而老年代只剩 {free}",
                    "不小於 {threshold} 的物件直接進入老年代，而老年代只剩 {free}"
                )
            }
            FullReason::HeapTight => say!(
                self,
                "an allocation failed, and the last full collection could not empty eden",
                "分配失败，且上次 Full GC 未能清空 Eden 区",
                "配置失敗，且上次 Full GC 未能清空 Eden 區"
            ),
            FullReason::PromotionUnsafe { expected, room } => {
                let (expected, room) = (size(expected), size(room));
                say!(
                    self,
                    "a minor one might promote {expected}, and old can take only {room}",
                    "Minor GC 可能晋升 {expected}，而老年代只能容纳 {room}",
                    "Minor GC 可能晉升 {expected}，而老年代只能容納 {room}"
                )
            }
            FullReason::PromotionFailed => {
                say!(self, "promotion failed", "晋升失败", "晉升失敗")
            }
            FullReason::LargerThanEden { eden, old_free } => {
                let (eden, free) = (size(eden), size(old_free));
                say!(
                    self,
                    "the new object fits neither eden's {eden} nor old's free {free}",
                    "新对象既放不进 Eden 区（{eden}），也放不进老年代（剩 {free}）",
                    "新物件既放不進 Eden 區（{eden}），也放不進老年代（剩 {free}）"
                )
            }
            FullReason::OldNearlyFull { old_free } => {
                let free = size(old_free);
                say!(self, "old has only {free} left", "老年代只剩 {free}", "老年代只剩 {free}")
            }
            FullReason::OldExpanded { by } => {
                let by = size(by);
                say!(
                    self,
                    "old had to grow by {by} for the minor one",
                    "老年代为 Minor GC 扩大了 {by}",
                    "老年代為 Minor GC 擴大了 {by}"
                )
            }
            FullReason::Fragmented { old_free, largest_free } => {
                let (free, largest) = (size(old_free), size(largest_free));
                say!(
                    self,
                    "old has {free} free, but its largest hole is only {largest}",
                    "老年代共剩 {free}，但最大的连续空间只有 {largest}",
                    "老年代共剩 {free}，但最大的連續空間只有 {largest}"
                )
            }
            FullReason::NextPromotionUnsafe { expected, room } => {
                let (expected, room) = (size(expected), size(room));
                say!(
                    self,
                    "the next minor one might promote {expected}, and old has only {room} free",
                    "下次 Minor GC 可能晋升 {expected}，而老年代只剩 {room}",
                    "下次 Minor GC 可能晉升 {expected}，而老年代只剩 {room}"
                )
            }
            FullReason::HalfOfEden { eden, old_free } => {
                let (eden, free) = (size(eden), size(old_free));
                say!(
                    self,
                    "the new object is at least half of eden's {eden}, and old has only {free} free",
                    "新对象不小于 Eden 区（{eden}）的一半，而老年代只剩 {free}",
                    "新物件不小於 Eden 區（{eden}）的一半，而老年代只剩 {free}"
                )
            }
            FullReason::NearOverheadLimit => self.by_modelled_time(&say!(
                self,
                "four in a row freed almost nothing, so this one clears soft references too",
                "连续四次几乎没有回收到空间，因此这次也清除软引用",
                "連續四次幾乎沒有回收到空間，因此這次也清除軟參照"
            )),
            FullReason::NoRegions => say!(
                self,
                "the young pause left no regions that the new object fits in",
                "Minor GC 之后仍没有能容纳新对象的 Region",
                "Minor GC 之後仍沒有能容納新物件的 Region"
            ),
            FullReason::NoRegionsAtAll => say!(
                self,
                "the young pause left no region at all, so soft references go too",
                "Minor GC 之后一个 Region 也不剩，软引用也会被清除",
                "Minor GC 之後一個 Region 也不剩，軟參照也會被清除"
            ),
            FullReason::LastResort => say!(
                self,
                "the last try before OutOfMemoryError, which clears soft references too",
                "抛出 OutOfMemoryError 前的最后一次尝试，软引用也会被清除",
                "拋出 OutOfMemoryError 前的最後一次嘗試，軟參照也會被清除"
            ),
        })
    }
}
