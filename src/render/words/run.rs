//! The words around the maps: a report's heading, and how the run ended.

use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::{Caveat, Limit, Omitted, Setup, Wait};
use crate::settings::Jvm;

impl Language {
    /// The release, the collector and the flags, on one line.
    pub fn jvm(self, setup: &Setup) -> String {
        let name = &setup.collector;
        let mut collector = say!(self, "{name} collector", "{name} 收集器", "{name} 收集器");
        // Elsewhere, the flag that asked for them is in the line.
        if setup.jvm == Jvm::Stock && setup.tlabs {
            collector = say!(
                self,
                "{collector} with TLABs",
                "{collector}，启用 TLAB",
                "{collector}，啟用 TLAB"
            );
        }
        if let Some(usual) = &setup.default_collector {
            let remark = say!(self, "the default is {usual}", "默认为 {usual}", "預設為 {usual}");
            collector = self.aside(&collector, &remark);
        }
        let flags = Some(setup.flags.join(" ")).filter(|flags| !flags.is_empty());
        self.list([format!("JDK {}", setup.jdk), collector].into_iter().chain(flags))
    }

    pub fn caveat(self, caveat: Caveat) -> String {
        match caveat {
            Caveat::UnmeasuredRelease => say!(
                self,
                "This release follows its documentation: it was not measured.",
                "此版本依据文档模拟，未经实测。",
                "此版本依據文件模擬，未經實測。"
            ),
            Caveat::ModelledCollector => say!(
                self,
                "This collector is a model: a stop-the-world mark and sweep.",
                "此收集器是模型：暂停所有线程的标记-清除。",
                "此收集器是模型：暫停所有執行緒的標記-清除。"
            ),
            Caveat::ToyHeap => say!(
                self,
                "A toy heap, with none of the JVM's own objects.",
                "教学用的小型堆，不含 JVM 自身的对象。",
                "教學用的小型堆積，不含 JVM 本身的物件。"
            ),
            Caveat::NoStartupObjects => say!(
                self,
                "The JVM's own objects are left out.",
                "不计 JVM 自身的对象。",
                "不計 JVM 本身的物件。"
            ),
            Caveat::Handles => say!(
                self,
                "A model: references go through handles, where HotSpot's are direct.",
                "模型：引用经由句柄，而 HotSpot 使用直接指针。",
                "模型：參照經由控制代碼，而 HotSpot 使用直接指標。"
            ),
            Caveat::SeparateNativeStack => say!(
                self,
                "A model: native methods have their own stack, where HotSpot has one for all.",
                "模型：本地方法栈是独立的，而 HotSpot 将两个栈合二为一。",
                "模型：原生方法堆疊是獨立的，而 HotSpot 將兩個堆疊合而為一。"
            ),
            Caveat::ExpandableStack => say!(
                self,
                "A model: stacks grow on demand, where HotSpot's are fixed.",
                "模型：栈可动态扩展，而 HotSpot 的栈大小固定。",
                "模型：堆疊可動態擴充，而 HotSpot 的堆疊大小固定。"
            ),
        }
    }

    pub fn output(self) -> String {
        say!(self, "output", "输出", "輸出")
    }

    pub fn error_output(self) -> String {
        say!(self, "error output", "错误输出", "錯誤輸出")
    }

    pub fn repeated(self, lines: usize, times: usize) -> String {
        let above = if lines == 1 { "line".to_owned() } else { format!("{lines} lines") };
        let times = grouped(times as u64);
        say!(
            self,
            "… the {above} above, {times} more times",
            "… 以上 {lines} 行又重复 {times} 次",
            "… 以上 {lines} 行又重複 {times} 次"
        )
    }

    pub fn omitted(self, omitted: &Omitted) -> String {
        let (output, steps) = (size(omitted.output_bytes), grouped(omitted.class_events));
        let what = if omitted.output_bytes > 0 {
            say!(self, "{output} of output", "{output} 输出", "{output} 輸出")
        } else if omitted.class_events > 0 {
            say!(
                self,
                "{steps} steps of class loading",
                "{steps} 个类加载步骤",
                "{steps} 個類別載入步驟"
            )
        } else {
            self.collections(omitted.minor_collections, omitted.full_collections)
        };
        say!(self, "… left out: {what}", "… 此处略去：{what}", "… 此處略去：{what}")
    }

    pub fn collections(self, minor: u64, full: u64) -> String {
        let english = counted(full, "full collection");
        let (minor, full) = (grouped(minor), grouped(full));
        say!(
            self,
            "{minor} minor and {english}",
            "{minor} 次 Minor GC 和 {full} 次 Full GC",
            "{minor} 次 Minor GC 和 {full} 次 Full GC"
        )
    }

    pub fn exited(self, status: i32) -> String {
        say!(
            self,
            "the program exits with status {status}",
            "程序退出，状态码 {status}",
            "程式結束，狀態碼 {status}"
        )
    }

    pub fn did_not_start(self) -> String {
        say!(self, "the JVM does not start", "JVM 无法启动", "JVM 無法啟動")
    }

    pub fn deadlock(self) -> String {
        say!(
            self,
            "deadlock: no thread can run again",
            "死锁：没有线程能再运行",
            "死結：沒有執行緒能再執行"
        )
    }

    pub fn wait(self, wait: &Wait) -> String {
        let thread = self.thread(&wait.thread);
        match (&wait.object, wait.holder.as_deref().map(|holder| self.thread(holder))) {
            (Some(object), Some(holder)) => say!(
                self,
                "{thread} waits for {object}, which {holder} holds",
                "{thread} 等待 {object}，它由{holder} 持有",
                "{thread} 等待 {object}，它由{holder} 持有"
            ),
            (Some(object), None) => say!(
                self,
                "{thread} waits on {object}, and nothing will wake it",
                "{thread} 在 {object} 上等待，无人唤醒",
                "{thread} 在 {object} 上等待，無人喚醒"
            ),
            (None, Some(holder)) => say!(
                self,
                "{thread} waits for {holder} to end",
                "{thread} 等待{holder} 结束",
                "{thread} 等待{holder} 結束"
            ),
            (None, None) => say!(
                self,
                "{thread} waits, and nothing will wake it",
                "{thread} 在等待，无人唤醒",
                "{thread} 在等待，無人喚醒"
            ),
        }
    }

    pub fn stopped(self, limit: Limit) -> String {
        match limit {
            Limit::Work(_) => say!(
                self,
                "the program is still running when its work budget is spent",
                "工作量预算用尽时，程序仍在运行",
                "工作量預算用盡時，程式仍在執行"
            ),
            Limit::Steady => say!(
                self,
                "the program is in a loop with no way out, and nothing has grown for many collections",
                "程序处在没有出口的循环中，且经过多次回收后内存都没有增长",
                "程式處在沒有出口的迴圈中，且經過多次回收後記憶體都沒有成長"
            ),
            Limit::Threads(most) => say!(
                self,
                "the run reached jmem's limit of {most} live threads",
                "达到 jmem 的上限：{most} 个活动线程",
                "達到 jmem 的上限：{most} 個活動執行緒"
            ),
            Limit::Maps(most) => say!(
                self,
                "the run reached jmem's limit of {most} maps",
                "达到 jmem 的上限：{most} 张内存图",
                "達到 jmem 的上限：{most} 張記憶體圖"
            ),
            Limit::HostMemory(bytes) => {
                let most = size(bytes);
                say!(
                    self,
                    "the run reached jmem's limit of {most} of real memory",
                    "达到 jmem 的上限：{most} 实际内存",
                    "達到 jmem 的上限：{most} 實際記憶體"
                )
            }
        }
    }

    pub fn still_growing(self, what: &str) -> String {
        say!(self, "still growing: {what}", "仍在增长：{what}", "仍在增長：{what}")
    }

    pub fn nothing_grows(self) -> String {
        say!(
            self,
            "nothing is growing: it keeps no more alive than it did halfway",
            "没有任何东西在增长：存活的数据不比运行到一半时多",
            "沒有任何東西在增長：存活的資料不比執行到一半時多"
        )
    }

    pub fn differences(self) -> String {
        say!(self, "what differs between releases", "各版本的差异", "各版本的差異")
    }

    pub fn no_differences(self) -> String {
        say!(
            self,
            "output, errors, collections and answers are the same",
            "输出、错误、回收次数和答案均相同",
            "輸出、錯誤、回收次數和答案均相同"
        )
    }

    pub fn output_line(self, number: usize) -> String {
        say!(self, "output line {number}", "输出第 {number} 行", "輸出第 {number} 行")
    }

    pub fn class_metadata(self) -> String {
        say!(self, "class metadata", "类的元数据", "類別的中繼資料")
    }

    pub fn static_fields(self) -> String {
        say!(self, "statics", "静态变量", "靜態變數")
    }

    pub fn pooled_strings(self) -> String {
        say!(self, "pooled strings", "常量池中的字符串", "常數池中的字串")
    }

    pub fn object_of(self, variable: &str) -> String {
        say!(self, "the object of {variable}", "{variable} 所指的对象", "{variable} 所指的物件")
    }

    pub fn lies_in(self, place: &str) -> String {
        say!(self, "in {place}", "位于{place}", "位於{place}")
    }

    pub fn on_the_heap(self) -> String {
        say!(self, "on the heap", "位于堆中", "位於堆積中")
    }

    pub fn in_class_objects(self) -> String {
        say!(
            self,
            "on the heap, in their Class object",
            "位于堆中的 Class 对象",
            "位於堆積中的 Class 物件"
        )
    }

    pub fn errors(self) -> String {
        say!(self, "errors", "错误", "錯誤")
    }

    pub fn garbage_collection(self) -> String {
        say!(self, "collections", "垃圾回收", "垃圾回收")
    }

    pub fn none(self) -> String {
        say!(self, "none", "无", "無")
    }
}
