//! G1's regions, and why it did what it did.

use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::collection::{Collection, Kind, Minor};
use crate::report::map::SpaceName;
use crate::report::regions::{
    EdenBound, Evacuation, Marking, Occupancy, PauseKind, RegionCause, RegionKind,
};

/// As the JVM's log names it, unless it is the ordinary kind.
pub(super) fn pause_name(kind: PauseKind) -> Option<&'static str> {
    (kind != PauseKind::Normal).then_some(kind.name())
}

impl Language {
    pub fn regions(self, count: u64) -> String {
        let (english, count) = (counted(count, "region"), grouped(count));
        say!(self, "{english}", "{count} 个 Region", "{count} 個 Region")
    }

    /// Such as `32 regions of 1 MiB`.
    pub fn region_grid(self, count: u64, region_size: u64) -> String {
        let (regions, each) = (self.regions(count), size(region_size));
        say!(self, "{regions} of {each}", "{regions}，每个 {each}", "{regions}，每個 {each}")
    }

    pub fn toy_regions(self, count: u64, region_size: u64, young: u64) -> String {
        let grid = self.region_grid(count, region_size);
        say!(
            self,
            "The heap has {grid}. Eden and the survivors may take {young} of them.",
            "堆有 {grid}。Eden 区和 Survivor 区合计最多占 {young} 个。",
            "堆積有 {grid}。Eden 區和 Survivor 區合計最多占 {young} 個。"
        )
    }

    pub fn region_kind(self, kind: RegionKind) -> String {
        match kind {
            RegionKind::Uncommitted => say!(self, "not committed", "未提交", "未認可"),
            RegionKind::Free => say!(self, "free", "空闲", "閒置"),
            RegionKind::Eden => self.space(SpaceName::Eden),
            RegionKind::Survivor => self.space(SpaceName::Survivor),
            RegionKind::Old => self.space(SpaceName::Old),
            RegionKind::HumongousStart => self.space(SpaceName::Humongous),
            RegionKind::HumongousRest => {
                say!(self, "humongous, continued", "巨型对象的后续", "巨型物件的後續")
            }
            RegionKind::Archive => say!(self, "archive", "归档对象", "封存物件"),
        }
    }

    pub fn candidate_region(self) -> String {
        say!(self, "old, to be emptied", "老年代，待回收", "老年代，待回收")
    }

    pub fn in_region(self, index: u32) -> String {
        say!(self, "region {index}", "Region {index}", "Region {index}")
    }

    pub(super) fn region_cause(self, cause: RegionCause) -> String {
        match cause {
            RegionCause::EdenFull { requested, regions } => {
                let (asked, regions) = (size(requested), self.regions(regions));
                say!(
                    self,
                    "a new object needs {asked}, and eden has filled the {regions} that it may have",
                    "新对象需要 {asked}，而 Eden 区已用完它的 {regions}",
                    "新物件需要 {asked}，而 Eden 區已用完它的 {regions}"
                )
            }
            RegionCause::NoneFree { requested } => {
                let asked = size(requested);
                say!(
                    self,
                    "a new object needs {asked}, and no region is free for eden",
                    "新对象需要 {asked}，而已没有空闲的 Region 可作 Eden 区",
                    "新物件需要 {asked}，而已沒有閒置的 Region 可作 Eden 區"
                )
            }
            RegionCause::HumongousCrowds { requested, occupancy } => {
                let (asked, held) = (size(requested), size(occupancy.occupied));
                let mark = self.marking_threshold(occupancy);
                say!(
                    self,
                    "a humongous object of {asked} would take the old generation from {held} past {mark}",
                    "{asked} 的巨型对象会使老年代从 {held} 超过 {mark}",
                    "{asked} 的巨型物件會使老年代從 {held} 超過 {mark}"
                )
            }
            RegionCause::HumongousFindsNoRun { requested, regions, unused } => {
                let (asked, run) = (size(requested), self.regions(regions));
                let needs = say!(
                    self,
                    "a humongous object of {asked} needs {run} in a row",
                    "{asked} 的巨型对象需要连续的 {run}",
                    "{asked} 的巨型物件需要連續的 {run}"
                );
                let has = match unused < regions {
                    true => say!(
                        self,
                        "with {unused} unused",
                        "而只剩 {unused} 个",
                        "而只剩 {unused} 個"
                    ),
                    false => say!(
                        self,
                        "and the {unused} unused ones lie apart",
                        "而剩下的 {unused} 个并不相连",
                        "而剩下的 {unused} 個並不相連"
                    ),
                };
                self.list([needs, has])
            }
            RegionCause::Preventive { needed, left } => {
                let needed = self.regions(needed);
                say!(
                    self,
                    "the survivors are expected to need {needed}, and the new object would leave {left}",
                    "预计存活对象需要 {needed}，而分配新对象后只剩 {left} 个",
                    "預計存活物件需要 {needed}，而配置新物件後只剩 {left} 個"
                )
            }
        }
    }

    fn marking_threshold(self, Occupancy { threshold, percent, .. }: Occupancy) -> String {
        let why = match percent {
            Some(percent) => {
                say!(self, "{percent}% of the heap", "堆的 {percent}%", "堆積的 {percent}%")
            }
            None => say!(
                self,
                "learnt from earlier cycles, in one possible run",
                "由先前的周期推算，一种可能的运行",
                "由先前的週期推算，一種可能的執行"
            ),
        };
        self.aside(&size(threshold), &why)
    }

    pub(super) fn marking_done(self) -> String {
        say!(
            self,
            "marking is done (in one possible run: a real cycle may end sooner or later)",
            "并发标记结束（一种可能的运行：实际可能更早或更晚）",
            "並行標記結束（一種可能的執行：實際可能更早或更晚）"
        )
    }

    pub(super) fn survivors_overflow(self, regions: u64) -> String {
        let regions = self.regions(regions);
        say!(
            self,
            "the survivors may take {regions}, and there was no room left",
            "存活对象只能占用 {regions}，已放不下",
            "存活物件只能占用 {regions}，已放不下"
        )
    }

    /// Such as `regions: eden 8 -> 0, old 2 -> 3`.
    pub(super) fn region_changes(self, collection: &Collection) -> Option<String> {
        let (was, is) = (collection.before.regions?, collection.after.regions?);
        let counts = [
            (RegionKind::Eden, was.eden, is.eden),
            (RegionKind::Survivor, was.survivor, is.survivor),
            (RegionKind::Old, was.old, is.old),
            (RegionKind::HumongousStart, was.humongous, is.humongous),
            (RegionKind::Free, was.free, is.free),
        ];
        let changes = counts.into_iter().filter(|&(_, was, is)| was != is);
        let changes =
            changes.map(|(kind, was, is)| format!("{} {was} -> {is}", self.region_kind(kind)));
        let changes = Some(self.list(changes)).filter(|it| !it.is_empty())?;
        Some(self.about(&say!(self, "regions", "Region 数", "Region 數"), &changes))
    }

    pub(super) fn region_remarks(self, collection: &Collection) -> Vec<String> {
        match (&collection.kind, collection.after.regions) {
            (Kind::Minor(Minor { evacuation: Some(evacuation), .. }), Some(after)) => {
                let next_eden = self.next_eden(after.eden_limit, evacuation.eden_bound);
                self.evacuation(*evacuation).into_iter().chain([next_eden]).flatten().collect()
            }
            (Kind::Marking(marking), _) => self.marking(*marking).into_iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    fn evacuation(self, pause: Evacuation) -> [Option<String>; 5] {
        let [old, humongous, failed] =
            [pause.old_regions, pause.humongous_freed, pause.failed_regions]
                .map(|it| self.regions(it));
        let waiting = grouped(pause.candidates_left);
        [
            (pause.old_regions > 0).then(|| {
                say!(
                    self,
                    "also collected {old} of old, which leaves {waiting} to do",
                    "同时回收老年代的 {old}，还有 {waiting} 个等待回收",
                    "同時回收老年代的 {old}，還有 {waiting} 個等待回收"
                )
            }),
            (pause.humongous_freed > 0).then(|| {
                say!(
                    self,
                    "freed {humongous} of humongous arrays, which hold no references and which nothing points at",
                    "释放巨型数组的 {humongous}：它们不含引用，也不再被引用",
                    "釋放巨型陣列的 {humongous}：它們不含參照，也不再被參照"
                )
            }),
            (pause.failed_regions > 0).then(|| {
                say!(
                    self,
                    "evacuation failed: no region was left to copy to, so {failed} could not be emptied",
                    "转移失败：已没有可复制到的 Region，{failed} 未能清空",
                    "疏散失敗：已沒有可複製到的 Region，{failed} 未能清空"
                )
            }),
            self.phase_change(pause),
            pause.requests_cycle.map(|occupancy| {
                let (held, mark) = (size(occupancy.occupied), self.marking_threshold(occupancy));
                say!(
                    self,
                    "the next pause will start marking: old regions take {held}, over {mark}",
                    "下次停顿将开始并发标记：老年代的 Region 共 {held}，超过 {mark}",
                    "下次停頓將開始並行標記：老年代的 Region 共 {held}，超過 {mark}"
                )
            }),
        ]
    }

    fn phase_change(self, pause: Evacuation) -> Option<String> {
        Some(match pause.kind {
            PauseKind::ConcurrentStart => say!(
                self,
                "marking starts beside the program, and will free only what is dead by now",
                "并发标记开始，它只会释放此刻已不可达的对象",
                "並行標記開始，它只會釋放此刻已不可達的物件"
            ),
            PauseKind::UndoneStart => say!(
                self,
                "marking is called off: without the new object, the old generation is under the threshold",
                "并发标记取消：不计新对象，老年代未超过阈值",
                "並行標記取消：不計新物件，老年代未超過門檻"
            ),
            PauseKind::PrepareMixed if pause.candidates_left > 0 => {
                say!(self, "mixed pauses come next", "接下来是混合回收", "接下來是混合回收")
            }
            _ => return None,
        })
    }

    fn next_eden(self, regions: u64, bound: EdenBound) -> Option<String> {
        let why = match bound {
            EdenBound::Fixed => return None,
            EdenBound::Largest => {
                say!(
                    self,
                    "the young generation's largest share",
                    "新生代比例的上限",
                    "新生代比例的上限"
                )
            }
            EdenBound::Room => say!(
                self,
                "free regions must remain to copy into",
                "须留出空闲的 Region 以供复制",
                "須留出閒置的 Region 以供複製"
            ),
            EdenBound::PauseGoal { millis } => say!(
                self,
                "more is predicted to take over {millis} ms",
                "再多则预计停顿超过 {millis} ms",
                "再多則預計停頓超過 {millis} ms"
            ),
            EdenBound::Mixed => {
                say!(self, "old regions need the time", "把时间留给老年代", "把時間留給老年代")
            }
        };
        let regions = self.regions(regions);
        let next = say!(
            self,
            "eden may now take {regions} (in one possible run)",
            "Eden 区接下来可占用 {regions}（一种可能的运行）",
            "Eden 區接下來可占用 {regions}（一種可能的執行）"
        );
        Some(self.about(&next, &why))
    }

    fn marking(self, marking: Marking) -> [Option<String>; 2] {
        let freed = marking.old_freed + marking.humongous_freed;
        let (regions, chosen) = (self.regions(freed), self.regions(marking.candidates));
        let (garbage, percent) = (size(marking.garbage), marking.live_percent);
        [
            (freed > 0).then(|| {
                say!(
                    self,
                    "freed {regions} in which nothing lives",
                    "释放没有存活对象的 {regions}",
                    "釋放沒有存活物件的 {regions}"
                )
            }),
            Some(match marking.candidates {
                0 => say!(
                    self,
                    "no old region has enough garbage for a mixed pause",
                    "没有哪个老年代 Region 的垃圾多到值得混合回收",
                    "沒有哪個老年代 Region 的垃圾多到值得混合回收"
                ),
                _ => say!(
                    self,
                    "chose {chosen} of old for mixed pauses, the emptiest first: under {percent}% live, with {garbage} of garbage",
                    "选出老年代的 {chosen}供混合回收，垃圾多的优先：存活不足 {percent}%，含 {garbage} 垃圾",
                    "選出老年代的 {chosen}供混合回收，垃圾多的優先：存活不足 {percent}%，含 {garbage} 垃圾"
                ),
            }),
        ]
    }
}
