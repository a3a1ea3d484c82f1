//! Why a collection happened, and what it did.

use super::regions::pause_name;
use super::{Language, counted};
use crate::render::units::{duration, grouped, size};
use crate::report::collection::{
    Cause, Collection, FullReason, Kind, LifeEvent, LifeStep, Minor, Promotion, PromotionReason,
    Resize, ResizeReason, Role, Threshold, ThresholdRule, Unpooled,
};
use crate::report::map::{MethodAreaStore, SpaceName};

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

    /// What a collection did, a sentence for each thing.
    pub fn collection_effects(self, collection: &Collection, timings: bool) -> Vec<String> {
        let mut sentences = Vec::new();
        if collection.is_minor() || collection.is_full() {
            sentences.push(self.size_changes(collection));
        }
        sentences.extend(self.region_changes(collection));
        sentences.extend(collection.promotions.iter().map(|it| self.promotion(it)));
        sentences.extend(self.collector_remarks(&collection.kind));
        sentences.extend(self.region_remarks(collection));
        sentences.extend(self.releases(collection));
        sentences.extend(
            collection
                .resizes
                .iter()
                .filter(|it| is_notable(it))
                .map(|it| self.resize(it, collection)),
        );
        sentences.extend(collection.close_calls.iter().map(|&call| self.close_call(call)));
        if timings {
            let pause = duration(collection.pause_nanos);
            sentences.push(say!(
                self,
                "pause {pause} (a model)",
                "停顿 {pause}（模型）",
                "停頓 {pause}（模型）"
            ));
        }
        sentences
    }

    fn size_changes(self, Collection { before, after, .. }: &Collection) -> String {
        let changes = before.spaces().zip(after.spaces()).filter(|(was, is)| match was.name {
            SpaceName::Eden => true,
            SpaceName::To => false,
            _ => was.used + is.used > 0,
        });
        self.list(changes.map(|(was, is)| {
            let space = match was.name.role() {
                Role::Survivor => self.area("survivor"),
                _ => self.space(was.name),
            };
            format!("{space} {} -> {}", size(was.used), size(is.used))
        }))
    }

    fn promotion(self, promotion: &Promotion) -> String {
        let unnamed = promotion.count - promotion.objects.len() as u64;
        let names = promotion.objects.iter().map(|object| object.name.clone());
        let mut what = self.list(names.chain((unnamed > 0).then(|| self.more(unnamed))));
        what = self.aside(&what, &size(promotion.size));
        let promoted = say!(self, "promoted {what}", "晋升 {what}", "晉升 {what}");
        self.about(&promoted, &self.promotion_reason(promotion.reason))
    }

    fn promotion_reason(self, reason: PromotionReason) -> String {
        match reason {
            PromotionReason::Age { threshold } => {
                let age = threshold.age;
                let reached = say!(
                    self,
                    "age reached the threshold of {age}",
                    "年龄达到阈值 {age}",
                    "年齡達到門檻 {age}"
                );
                let lowered = self
                    .threshold_reason(threshold)
                    .filter(|_| threshold.rule != ThresholdRule::FullCostsMore);
                let lowered = lowered.map(|why| {
                    say!(
                        self,
                        "lowered because {why}",
                        "阈值降低是因为{why}",
                        "門檻降低是因為{why}"
                    )
                });
                self.list([reached].into_iter().chain(lowered))
            }
            PromotionReason::SurvivorFull { free, .. } => {
                let room = size(free);
                say!(
                    self,
                    "too large for the {room} left in the survivor space",
                    "Survivor 区只剩 {room}，放不下",
                    "Survivor 區只剩 {room}，放不下"
                )
            }
            PromotionReason::SurvivorRegionsFull { regions } => self.survivors_overflow(regions),
            PromotionReason::EvacuationFailed => say!(
                self,
                "no region was left to copy to, so its own turned old",
                "已没有可复制到的 Region，所在的 Region 就地转为老年代",
                "已沒有可複製到的 Region，所在的 Region 就地轉為老年代"
            ),
            PromotionReason::NoSurvivorBuffer { free, buffer } => {
                self.no_survivor_buffer(free, buffer)
            }
            PromotionReason::FullCollection => say!(
                self,
                "a full collection moves survivors of any age",
                "Full GC 不论年龄，晋升所有存活对象",
                "Full GC 不論年齡，晉升所有存活物件"
            ),
        }
    }

    /// Why the tenuring threshold isn't what it was at first, if it isn't.
    fn threshold_reason(self, threshold: Threshold) -> Option<String> {
        if threshold.rule != ThresholdRule::Crowding {
            return self.threshold_step(threshold.rule);
        }
        let (occupied, percent) = (size(threshold.occupied), threshold.target_percent);
        (threshold.age < threshold.max).then(|| {
            say!(
                self,
                "{occupied} of survivors filled over {percent}% of their space",
                "存活对象共 {occupied}，超过 Survivor 区的 {percent}%",
                "存活物件共 {occupied}，超過 Survivor 區的 {percent}%"
            )
        })
    }

    fn collector_remarks(self, kind: &Kind) -> Vec<String> {
        let mut remarks = Vec::new();
        match kind {
            Kind::Minor(minor) => {
                let age = minor.next_threshold.age;
                let why = self.threshold_reason(minor.next_threshold);
                let is_stepped = minor.next_threshold.rule != ThresholdRule::Crowding;
                let raised = why.clone().filter(|_| is_stepped && age > minor.threshold);
                remarks.extend(raised.map(|why| {
                    say!(
                        self,
                        "the promotion age rises to {age}: {why}",
                        "晋升年龄升为 {age}：{why}",
                        "晉升年齡升為 {age}：{why}"
                    )
                }));
                let lowered = why.filter(|_| age < minor.threshold);
                remarks.extend(lowered.map(|why| {
                    say!(
                        self,
                        "the promotion age falls to {age}: {why}",
                        "晋升年龄降为 {age}：{why}",
                        "晉升年齡降為 {age}：{why}"
                    )
                }));
                remarks.extend(minor.failure.map(|failure| {
                    let (needed, free) = (size(failure.size), size(failure.old_free));
                    say!(
                        self,
                        "promotion failed: an object of {needed}, and old has {free} free",
                        "晋升失败：对象需要 {needed}，老年代只剩 {free}",
                        "晉升失敗：物件需要 {needed}，老年代只剩 {free}"
                    )
                }));
            }
            Kind::Full(full) => {
                let (dead, young) = (size(full.dead_wood), size(full.left_young));
                remarks.extend((full.dead_wood > 0).then(|| self.about(&dead, &self.dead_wood())));
                remarks.extend((full.left_young > 0).then(|| {
                    say!(
                        self,
                        "{young} stays young: old has no room for it",
                        "{young} 留在新生代：老年代放不下",
                        "{young} 留在新生代：老年代放不下"
                    )
                }));
            }
            Kind::Marking(_) => {}
            Kind::Sweep(sweep) => {
                let (holes, largest) = (self.holes(sweep.holes), size(sweep.largest_free));
                remarks.push(say!(
                    self,
                    "nothing in old moves: {holes}, and room for at most {largest} in one piece",
                    "老年代对象不移动：{holes}，最大连续空间 {largest}",
                    "老年代物件不移動：{holes}，最大連續空間 {largest}"
                ));
            }
        }
        remarks
    }

    /// What it let go of besides heap objects.
    fn releases(self, collection: &Collection) -> Vec<String> {
        let references = collection.references;
        let cleared = [
            (references.soft, say!(self, "soft reference", "软引用", "軟參照")),
            (references.weak, say!(self, "weak reference", "弱引用", "弱參照")),
            (references.phantom, say!(self, "phantom reference", "虚引用", "虛參照")),
        ];
        let mut sentences = Vec::new();
        for (count, kind) in cleared.into_iter().filter(|&(count, _)| count > 0) {
            let (english, count) = (counted(count, &kind), grouped(count));
            sentences.push(say!(
                self,
                "cleared {english}",
                "清除 {count} 个{kind}",
                "清除 {count} 個{kind}"
            ));
        }
        if references.finalizable > 0 {
            let count = grouped(references.finalizable);
            let english = counted(references.finalizable, "unreachable object");
            sentences.push(say!(
                self,
                "kept {english} for finalize()",
                "保留 {count} 个不可达对象，等待 finalize()",
                "保留 {count} 個不可達物件，等待 finalize()"
            ));
        }
        if collection.classes_unloaded > 0 {
            let count = grouped(collection.classes_unloaded.into());
            let english = counted(collection.classes_unloaded, "class");
            sentences.push(say!(
                self,
                "unloaded {english} whose loader was unreachable",
                "卸载 {count} 个类：其加载器已不可达",
                "卸載 {count} 個類別：其載入器已不可達"
            ));
        }
        sentences.extend(self.unpooled(&collection.unpooled));
        sentences.extend(self.metadata_change(collection));
        if collection.direct_freed > 0 {
            let freed = size(collection.direct_freed);
            sentences.push(say!(
                self,
                "freed {freed} of direct memory",
                "释放 {freed} 直接内存",
                "釋放 {freed} 直接記憶體"
            ));
        }
        sentences
    }

    fn unpooled(self, Unpooled { count, texts }: &Unpooled) -> Option<String> {
        let unnamed = count.checked_sub(texts.len() as u64).filter(|_| *count > 0)?;
        let named = texts.iter().map(|text| format!("\"{text}\""));
        let (english, count) = (counted(*count, "unreachable string"), grouped(*count));
        let removed = say!(
            self,
            "removed {english} from the string pool",
            "从字符串常量池移除 {count} 个不可达的字符串",
            "從字串常數池移除 {count} 個不可達的字串"
        );
        Some(
            self.about(
                &removed,
                &self.list(named.chain((unnamed > 0).then(|| self.more(unnamed)))),
            ),
        )
    }

    fn metadata_change(self, Collection { before, after, .. }: &Collection) -> Option<String> {
        let (was, is) = (before.metadata, after.metadata);
        let store =
            if is.is_permgen { MethodAreaStore::Permgen } else { MethodAreaStore::Metaspace };
        let change = |was, is| format!("{} -> {}", size(was), size(is));
        let freed = size(was.used.checked_sub(is.used).filter(|&freed| freed > 0)?);
        let mut parts = vec![format!("{} {}", self.store(store), change(was.used, is.used))];
        parts.push(say!(self, "{freed} freed", "释放 {freed}", "釋放 {freed}"));
        // Metaspace's limits are on what it commits, which may be far more than it uses.
        if !is.is_permgen && is.committed != was.committed {
            let change = change(was.committed, is.committed);
            parts.push(say!(self, "committed {change}", "已提交 {change}", "已認可 {change}"));
        }
        Some(self.aside(&self.list(parts), &self.estimate()))
    }

    fn resize(self, resize: &Resize, collection: &Collection) -> String {
        let why = match resize.reason {
            ResizeReason::Promotion => {
                say!(self, "to take what is promoted", "为容纳晋升的对象", "為容納晉升的物件")
            }
            ResizeReason::Allocation => {
                say!(self, "to take the new object", "为容纳新对象", "為容納新物件")
            }
            ResizeReason::TooLittleFree { percent } => {
                say!(
                    self,
                    "under {percent}% was free",
                    "空闲不足 {percent}%",
                    "閒置不足 {percent}%"
                )
            }
            ResizeReason::TooMuchFree { percent } => {
                say!(self, "over {percent}% was free", "空闲超过 {percent}%", "閒置超過 {percent}%")
            }
            ResizeReason::Evacuation => {
                say!(self, "to take the survivors", "为容纳存活对象", "為容納存活物件")
            }
            ResizeReason::SlowPauses => say!(
                self,
                "pauses took too much of the time (in one possible run)",
                "停顿占用的时间过多（一种可能的运行）",
                "停頓占用的時間過多（一種可能的執行）"
            ),
            ResizeReason::GaveBack => {
                say!(
                    self,
                    "the room it took is not needed",
                    "先前扩出的空间已不需要",
                    "先前擴出的空間已不需要"
                )
            }
            ResizeReason::OldByTime { time, room, expected } => {
                self.list([self.room_in_old(room, expected), self.time_share(time)])
            }
            ResizeReason::OldByPause { pause, goal, room, expected } => {
                self.list([self.room_in_old(room, expected), self.long_pauses(pause, goal)])
            }
            ResizeReason::FreeShareLimit { percent } => self.free_share_limit(percent),
            ResizeReason::EdenByPause { pause, goal } => self.long_pauses(pause, goal),
            ResizeReason::EdenByTime { time } => self.time_share(time),
            ResizeReason::EdenBesideSurvivors => say!(
                self,
                "it gets what the survivor spaces leave",
                "它得到 Survivor 区之外的空间",
                "它得到 Survivor 區之外的空間"
            ),
            ResizeReason::Survivors { wanted } => {
                let wanted = size(wanted);
                say!(
                    self,
                    "adaptive sizing aims for {wanted}",
                    "自适应策略的目标是 {wanted}",
                    "自適應策略的目標是 {wanted}"
                )
            }
            ResizeReason::YoungFollowsOld { ratio } => {
                say!(
                    self,
                    "it keeps to old at 1:{ratio}",
                    "与老年代保持 1:{ratio}",
                    "與老年代保持 1:{ratio}"
                )
            }
        };
        let generation = match resize.reason {
            ResizeReason::YoungFollowsOld { .. } => say!(self, "young", "新生代", "新生代"),
            ResizeReason::EdenByTime { .. }
            | ResizeReason::EdenByPause { .. }
            | ResizeReason::EdenBesideSurvivors => self.space(SpaceName::Eden),
            ResizeReason::Survivors { .. } => say!(self, "the to-space", "To 区", "To 區"),
            _ if collection.after.regions.is_some() => say!(self, "the heap", "堆", "堆積"),
            _ => self.space(SpaceName::Old),
        };
        let (from, to) = (size(resize.from), size(resize.to));
        let change = match resize.to > resize.from {
            true => say!(
                self,
                "{generation} grows from {from} to {to}",
                "{generation}从 {from} 扩大到 {to}",
                "{generation}從 {from} 擴大到 {to}"
            ),
            false => say!(
                self,
                "{generation} shrinks from {from} to {to}",
                "{generation}从 {from} 缩小到 {to}",
                "{generation}從 {from} 縮小到 {to}"
            ),
        };
        self.about(&change, &why)
    }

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

/// The young generation is often adjusted by a hair, which teaches nothing.
fn is_notable(resize: &Resize) -> bool {
    resize.from.abs_diff(resize.to) * 50 >= resize.from
}
