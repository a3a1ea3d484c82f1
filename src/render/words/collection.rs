//! What a collection did.

use super::{Language, counted};
use crate::render::units::{duration, grouped, size};
use crate::report::collection::{
    Collection, Kind, Promotion, PromotionReason, Resize, Role, Threshold, ThresholdRule, Unpooled,
};
use crate::report::map::{MethodAreaStore, SpaceName};

impl Language {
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

    pub(super) fn promotion_reason(self, reason: PromotionReason) -> String {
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
}

/// The young generation is often adjusted by a hair, which teaches nothing.
fn is_notable(resize: &Resize) -> bool {
    resize.from.abs_diff(resize.to) * 50 >= resize.from
}
