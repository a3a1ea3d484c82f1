//! The words of the stepper.

use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::collection::Kind;
use crate::report::map::SpaceName;
use crate::report::trace::{Gap, Gauge, Phase};
use crate::report::{Collection, Place};

impl Language {
    /// The fixed words of the page, by the key that its template and script use.
    pub fn stepper_labels(self) -> [(&'static str, String); 28] {
        [
            ("first", say!(self, "First step", "第一步", "第一步")),
            ("last", say!(self, "Last step", "最后一步", "最後一步")),
            ("line", say!(self, "Line", "行", "行")),
            ("op", say!(self, "Op", "指令", "指令")),
            ("gc", say!(self, "GC", "GC", "GC")),
            ("backLine", say!(self, "Previous line", "上一行", "上一行")),
            ("nextLine", say!(self, "Next line", "下一行", "下一行")),
            ("backOp", say!(self, "Previous op", "上一条指令", "上一條指令")),
            ("nextOp", say!(self, "Next op", "下一条指令", "下一條指令")),
            ("backGc", say!(self, "Previous collection", "上一次回收", "上一次回收")),
            ("nextGc", say!(self, "Next collection", "下一次回收", "下一次回收")),
            ("jump", say!(self, "Go to…", "跳转到…", "跳至…")),
            ("step", say!(self, "Step", "步骤", "步驟")),
            ("source", say!(self, "Source", "源代码", "原始碼")),
            ("ops", say!(self, "Ops", "字节码", "位元組碼")),
            ("memory", say!(self, "Memory", "内存", "記憶體")),
            ("output", say!(self, "Output", "输出", "輸出")),
            ("chart", say!(self, "Use", "用量", "用量")),
            ("areas", say!(self, "Areas", "内存区域", "記憶體區域")),
            ("objects", say!(self, "Objects", "对象", "物件")),
            ("smaller", say!(self, "Zoom out", "缩小", "縮小")),
            ("larger", say!(self, "Zoom in", "放大", "放大")),
            ("enlarge", say!(self, "Fill the window", "铺满窗口", "填滿視窗")),
            ("close", say!(self, "Close", "关闭", "關閉")),
            (
                "pick",
                say!(
                    self,
                    "Pick an object to read its life.",
                    "点选对象，查看它的一生。",
                    "點選物件，查看它的一生。"
                ),
            ),
            (
                "absent",
                say!(
                    self,
                    "The figure doesn't show it at this step.",
                    "当前步骤的图中没有它。",
                    "目前步驟的圖中沒有它。"
                ),
            ),
            (
                "empty",
                say!(
                    self,
                    "There is no variable or object to show.",
                    "没有可显示的变量或对象。",
                    "沒有可顯示的變數或物件。"
                ),
            ),
            (
                "script",
                say!(
                    self,
                    "The stepper needs JavaScript.",
                    "单步查看需要 JavaScript。",
                    "單步檢視需要 JavaScript。"
                ),
            ),
        ]
    }

    pub fn gauge(self, gauge: Gauge) -> String {
        self.area(match gauge {
            Gauge::Eden => "eden",
            Gauge::Survivor => "survivor",
            Gauge::Old => "old",
            Gauge::Humongous => "humongous",
            Gauge::Permgen => "permgen",
            Gauge::Metaspace => "metaspace",
            Gauge::Direct => "direct",
        })
    }

    pub fn allocated(self, so_far: u64, in_all: u64) -> String {
        let (so_far, in_all) = (size(so_far), size(in_all));
        say!(
            self,
            "by bytes allocated: {so_far} of {in_all}",
            "横轴为累计分配量：{so_far} / {in_all}",
            "橫軸為累計配置量：{so_far} / {in_all}"
        )
    }

    pub fn next_op(self, op: &str) -> String {
        say!(self, "next: {op}", "即将执行：{op}", "即將執行：{op}")
    }

    pub fn run_ends(self) -> String {
        say!(self, "the run ends", "运行结束", "執行結束")
    }

    pub fn numbered_collection(self, number: u64) -> String {
        let number = grouped(number);
        say!(self, "collection {number}", "第 {number} 次回收", "第 {number} 次回收")
    }

    pub fn stage(self, phase: Phase, collection: &Collection) -> String {
        match phase {
            Phase::Stop => say!(self, "every thread stops", "所有线程暂停", "所有執行緒暫停"),
            Phase::Find => say!(
                self,
                "starting at the roots and at old objects, it finds what must be kept (outlined)",
                "从 GC Roots 和老年代对象出发，找出要保留的对象（带描边）",
                "從 GC Roots 和老年代物件出發，找出要保留的物件（帶外框）"
            ),
            Phase::Copy if collection.after.regions.is_some() => say!(
                self,
                "it copies the survivors to fresh survivor regions, or to old ones",
                "把存活对象复制到新的 Survivor Region 或老年代 Region",
                "把存活物件複製到新的 Survivor Region 或老年代 Region"
            ),
            Phase::Copy => say!(
                self,
                "it copies the survivors to empty survivor space, or to old",
                "把存活对象复制到空的 Survivor 区或老年代",
                "把存活物件複製到空的 Survivor 區或老年代"
            ),
            Phase::Mark if matches!(collection.kind, Kind::Full(_)) => say!(
                self,
                "starting at the roots, it marks what must be kept (outlined)",
                "从 GC Roots 出发，标记要保留的对象（带描边）",
                "從 GC Roots 出發，標記要保留的物件（帶外框）"
            ),
            Phase::Mark if matches!(collection.kind, Kind::Marking(_)) => say!(
                self,
                "marking, which ran beside the program, keeps all that is young or was alive when it began (outlined)",
                "与程序并发进行的标记保留所有新生代对象和标记开始时存活的对象（带描边）",
                "與程式並行進行的標記保留所有新生代物件和標記開始時存活的物件（帶外框）"
            ),
            Phase::Mark => say!(
                self,
                "starting at the roots and at young objects, it marks what must be kept (outlined)",
                "从 GC Roots 和新生代对象出发，标记要保留的对象（带描边）",
                "從 GC Roots 和新生代物件出發，標記要保留的物件（帶外框）"
            ),
            Phase::Condemn => say!(
                self,
                "whatever has no mark is dead (dashed)",
                "未被标记的对象已死亡（虚线描边）",
                "未被標記的物件已死亡（虛線外框）"
            ),
        }
    }

    /// What a collection does after it has traced the heap.
    pub fn last_stage(self, collection: &Collection) -> String {
        let has_regions = collection.after.regions.is_some();
        match &collection.kind {
            Kind::Minor(_) if has_regions => say!(
                self,
                "the regions that were emptied are free again",
                "已清空的 Region 重新变为空闲",
                "已清空的 Region 重新變為閒置"
            ),
            Kind::Full(_) if has_regions => say!(
                self,
                "it slides the survivors into the lowest regions, which are all old now",
                "把存活对象整理到最低的 Region，它们都成为老年代",
                "把存活物件整理到最低的 Region，它們都成為老年代"
            ),
            Kind::Marking(_) => say!(
                self,
                "it frees the regions in which nothing lives, and moves nothing",
                "释放没有存活对象的 Region，不移动任何对象",
                "釋放沒有存活物件的 Region，不移動任何物件"
            ),
            Kind::Minor(minor) if minor.failure.is_some() => say!(
                self,
                "some survivors found no room, so nothing that was left behind is free yet",
                "部分存活对象无处可放，原处的空间暂不释放",
                "部分存活物件無處可放，原處的空間暫不釋放"
            ),
            Kind::Minor(_) => say!(
                self,
                "what is left behind is free again, and the survivor spaces swap roles",
                "原处的空间全部释放，两个 Survivor 区互换角色",
                "原處的空間全部釋放，兩個 Survivor 區互換角色"
            ),
            Kind::Full(_) => say!(
                self,
                "it slides the survivors together, into old as far as they fit",
                "把存活对象整理到一起，能放下的都移入老年代",
                "把存活物件整理到一起，放得下的都移入老年代"
            ),
            Kind::Sweep(_) => say!(
                self,
                "it frees the dead where they lie, and moves nothing",
                "就地清除死亡对象，不移动任何对象",
                "就地清除死亡物件，不移動任何物件"
            ),
        }
    }

    pub fn phase(self, number: usize, count: usize, deed: &str) -> String {
        let phase = say!(
            self,
            "phase {number} of {count}",
            "阶段 {number}/{count}",
            "階段 {number}/{count}"
        );
        self.about(&phase, deed)
    }

    /// `None` if nothing was left out.
    fn gap_contents(self, gap: Gap) -> Option<String> {
        let (ops, number) = (counted(gap.ops, "op"), grouped(gap.ops));
        let ops = match gap {
            Gap { uncounted: false, ops: 0, .. } => None,
            Gap { uncounted: false, .. } => {
                Some(say!(self, "{ops}", "{number} 条指令", "{number} 條指令"))
            }
            Gap { ops: 0..1000, .. } => Some(say!(self, "many ops", "大量指令", "大量指令")),
            _ => Some(say!(self, "over {ops}", "超过 {number} 条指令", "超過 {number} 條指令")),
        };
        let (counted, number) = (counted(gap.collections, "collection"), grouped(gap.collections));
        let collections = say!(self, "{counted}", "{number} 次回收", "{number} 次回收");
        let parts = ops.into_iter().chain((gap.collections > 0).then_some(collections));
        Some(self.list(parts)).filter(|it| !it.is_empty())
    }

    pub fn gap(self, gap: Gap) -> Option<String> {
        let what = self.gap_contents(gap)?;
        Some(say!(
            self,
            "left out before this step: {what}",
            "此前省略了 {what}",
            "此前省略了 {what}"
        ))
    }

    pub fn all_gaps(self, gap: Gap) -> Option<String> {
        let what = self.gap_contents(gap)?;
        Some(say!(
            self,
            "Left out of this page: {what}. It keeps the first rounds of each loop and call, and the first collections.",
            "本页省略了 {what}，保留了每个循环和调用的前几轮，以及最初的若干次回收。",
            "本頁省略了 {what}，保留了每個迴圈和呼叫的前幾輪，以及最初的若干次回收。"
        ))
    }

    pub fn allocated_at(self, Place { file, line }: &Place) -> String {
        say!(
            self,
            "allocated at line {line} of {file}",
            "分配于 {file} 第 {line} 行",
            "配置於 {file} 第 {line} 行"
        )
    }

    pub fn first_seen_in(self, space: SpaceName) -> String {
        let space = self.space(space);
        say!(self, "first shown in {space}", "首次出现时位于 {space}", "首次出現時位於 {space}")
    }

    pub fn objects(self, count: u64, bytes: u64) -> String {
        let (counted, number) = (counted(count, "object"), grouped(count));
        self.list([say!(self, "{counted}", "{number} 个对象", "{number} 個物件"), size(bytes)])
    }

    pub fn one_of_them(self, remark: &str) -> String {
        self.about(&say!(self, "one of them", "其中一个", "其中一個"), remark)
    }

    pub fn held_by_dead_old(self, holder: &str) -> String {
        say!(
            self,
            "no root keeps it alive, but the dead {holder} in old leads to it, and a minor collection takes every old object for alive",
            "没有 GC Root 使它存活，但老年代中已死亡的 {holder} 能到达它，而 Minor GC 把老年代对象一律视为存活",
            "沒有 GC Root 使它存活，但老年代中已死亡的 {holder} 能到達它，而 Minor GC 把老年代物件一律視為存活"
        )
    }

    pub fn unreachable(self) -> String {
        say!(self, "no root leads to it", "没有任何 GC Root 能到达它", "沒有任何 GC Root 能到達它")
    }
}
