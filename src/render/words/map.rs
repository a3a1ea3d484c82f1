//! The words of a memory map.

use super::{Language, counted};
use crate::render::units::{address, grouped, size};
use crate::report::ClassStep;
use crate::report::map::{
    Crowd, DirectBlock, DirectMemory, MethodArea, MethodAreaStore, Moment, Object, Reach, Space,
    SpaceName, ThreadState,
};

impl Language {
    pub fn moment(self, moment: &Moment) -> String {
        match moment {
            Moment::Snapshot { label } if label.is_empty() => {
                say!(self, "snapshot", "快照", "快照")
            }
            Moment::Snapshot { label } => label.clone(),
            Moment::BeforeLine { line } => {
                say!(self, "before line {line}", "第 {line} 行执行前", "第 {line} 行執行前")
            }
            Moment::BeforeLineAgain { line, time } => self.before_line_again(*line, *time),
            Moment::Returns { method, value, .. } => self.method_returns(method, value.as_ref()),
            Moment::MainReturns => say!(self, "before main returns", "main 返回前", "main 返回前"),
            Moment::LongSleep => say!(self, "at a long sleep", "长时间休眠时", "長時間休眠時"),
            Moment::ReadsInput => say!(self, "waiting for input", "等待输入时", "等待輸入時"),
            Moment::Throw { class } => {
                say!(self, "where {class} is thrown", "抛出 {class} 时", "拋出 {class} 時")
            }
            Moment::Exit => say!(self, "at exit", "退出时", "結束時"),
            Moment::Stopped => say!(self, "where the run stopped", "运行停止时", "執行停止時"),
            Moment::Step => say!(self, "at this step", "当前步骤", "目前步驟"),
        }
    }

    pub fn clock(self, time: &str) -> String {
        say!(
            self,
            "virtual clock: {time} (a model)",
            "虚拟时钟：{time}（模型）",
            "虛擬時鐘：{time}（模型）"
        )
    }

    pub fn thread(self, name: &str) -> String {
        say!(self, "thread {name}", "线程 {name}", "執行緒 {name}")
    }

    pub fn thread_state(self, state: ThreadState) -> String {
        match state {
            ThreadState::Runnable => say!(self, "runnable", "可运行", "可執行"),
            ThreadState::Paused => say!(self, "paused", "已暂停", "已暫停"),
            ThreadState::Sleeping => say!(self, "sleeping", "休眠中", "休眠中"),
            ThreadState::Waiting => say!(self, "waiting", "等待中", "等待中"),
            ThreadState::Blocked => say!(self, "blocked", "阻塞中", "阻塞中"),
        }
    }

    pub fn frames(self, count: u64) -> String {
        let (english, count) = (counted(count, "frame"), grouped(count));
        say!(self, "{english}", "{count} 个栈帧", "{count} 個堆疊框架")
    }

    pub fn vm_stack(self) -> String {
        say!(self, "VM stack", "虚拟机栈", "虛擬機器堆疊")
    }

    pub fn native_stack(self) -> String {
        say!(self, "native method stack", "本地方法栈", "原生方法堆疊")
    }

    pub fn folded_frames(self, count: u32, methods: &[String]) -> String {
        let methods = self.list(methods.iter().cloned());
        let (english, count) = (counted(count, "more frame"), grouped(count.into()));
        say!(
            self,
            "… {english} of {methods}",
            "… 另有 {count} 个栈帧：{methods}",
            "… 另有 {count} 個堆疊框架：{methods}"
        )
    }

    pub fn pc(self, pc: Option<u32>) -> String {
        match pc {
            Some(pc) => format!("pc {pc}"),
            None => say!(
                self,
                "pc undefined (native)",
                "pc 未定义（本地方法）",
                "pc 未定義（原生方法）"
            ),
        }
    }

    pub fn line(self, line: u32) -> String {
        say!(self, "line {line}", "第 {line} 行", "第 {line} 行")
    }

    pub fn slot(self, index: u16, wide: bool) -> String {
        let next = u32::from(index) + 1;
        match wide {
            true => say!(self, "slots {index}-{next}", "槽 {index}-{next}", "槽 {index}-{next}"),
            false => say!(self, "slot {index}", "槽 {index}", "槽 {index}"),
        }
    }

    pub fn unnamed_slot(self) -> String {
        say!(self, "(the compiler's)", "（编译器所用）", "（編譯器所用）")
    }

    pub fn out_of_scope(self) -> String {
        say!(
            self,
            "out of scope, but still a root",
            "已出作用域，但仍是根",
            "已離開作用域，但仍是根"
        )
    }

    pub fn operand_stack(self) -> String {
        say!(self, "operand stack", "操作数栈", "運算元堆疊")
    }

    pub fn empty(self) -> String {
        say!(self, "empty", "空", "空")
    }

    pub fn links_to_pool(self, class: &str) -> String {
        say!(
            self,
            "links to the constant pool of {class}",
            "动态链接到 {class} 的常量池",
            "動態連結到 {class} 的常數池"
        )
    }

    pub fn returns_to(self, method: &str, pc: Option<u32>) -> String {
        let pc = self.pc(pc);
        say!(self, "returns to {method}, {pc}", "返回到 {method}，{pc}", "返回到 {method}，{pc}")
    }

    pub fn more(self, count: u64) -> String {
        let count = grouped(count);
        say!(self, "… {count} more", "… 另有 {count} 项", "… 另有 {count} 項")
    }

    pub fn more_threads(self, count: u32) -> String {
        let (english, count) = (counted(count, "more thread"), grouped(count.into()));
        say!(self, "… {english}", "… 另有 {count} 个线程", "… 另有 {count} 個執行緒")
    }

    /// PermGen is listed with the heap's spaces where it holds objects, but is not one of them.
    pub fn heap(self, spaces: &[Space]) -> String {
        match spaces.iter().any(|space| space.name == SpaceName::Permgen) {
            true => {
                say!(self, "heap, and PermGen beside it", "堆及其旁的永久代", "堆積及其旁的永久代")
            }
            false => say!(self, "heap", "堆", "堆積"),
        }
    }

    pub fn space(self, space: SpaceName) -> String {
        match space {
            SpaceName::Eden => say!(self, "eden", "Eden 区", "Eden 區"),
            SpaceName::From => say!(self, "from", "From 区", "From 區"),
            SpaceName::To => say!(self, "to", "To 区", "To 區"),
            SpaceName::Old => say!(self, "old", "老年代", "老年代"),
            SpaceName::Survivor => say!(self, "survivor", "Survivor 区", "Survivor 區"),
            SpaceName::Humongous => say!(self, "humongous", "巨型对象区", "巨型物件區"),
            SpaceName::Permgen => say!(self, "permgen", "永久代", "永久代"),
        }
    }

    pub fn usage(self, used: u64, capacity: u64) -> String {
        let (used, capacity) = (size(used), size(capacity));
        say!(self, "{used} of {capacity}", "{used} / {capacity}", "{used} / {capacity}")
    }

    pub fn jvm_objects(self) -> String {
        say!(self, "the JVM's own objects", "JVM 自身的对象", "JVM 本身的物件")
    }

    pub fn dead_wood(self) -> String {
        say!(
            self,
            "dead wood, left in place to save moving what follows",
            "未压缩的死对象（省去移动其后的对象）",
            "未壓縮的死物件（省去移動其後的物件）"
        )
    }

    pub fn holes(self, count: u64) -> String {
        let (english, count) = (counted(count, "free hole"), grouped(count));
        say!(self, "{english}", "{count} 处空闲碎片", "{count} 處閒置碎片")
    }

    pub fn crowd(self, crowd: &Crowd) -> String {
        let count = grouped(crowd.count);
        match &crowd.class {
            Some(class) if crowd.more => {
                say!(
                    self,
                    "{count} more {class}",
                    "另有 {count} 个 {class}",
                    "另有 {count} 個 {class}"
                )
            }
            Some(class) => format!("{count} × {class}"),
            None => self.other_objects(crowd.count),
        }
    }

    /// Nothing is said of an object that is strongly reachable.
    pub fn reach(self, reach: Reach) -> Option<String> {
        Some(match reach {
            Reach::Strong => return None,
            Reach::Soft => say!(self, "softly reachable", "软可达", "軟可達"),
            Reach::Weak => say!(self, "weakly reachable", "弱可达", "弱可達"),
            Reach::Finalizable => say!(self, "awaits finalize", "等待 finalize", "等待 finalize"),
            Reach::Phantom => say!(self, "phantom reachable", "虚可达", "虛可達"),
            Reach::Garbage => say!(self, "garbage", "垃圾", "垃圾"),
        })
    }

    /// What there is to say of an object besides its name, size and contents.
    pub fn object_notes(self, object: &Object) -> Vec<String> {
        let mut notes = Vec::from_iter(object.address.map(address));
        notes.extend(object.region.map(|index| self.in_region(index)));
        notes.extend(object.handle.map(|index| self.handle(index)));
        notes.extend(object.length.map(|length| self.length(length)));
        notes.extend((object.age > 0).then(|| self.age(object.age)));
        notes.extend(object.mark.into_iter().flat_map(|mark| self.mark_notes(mark)));
        notes.extend(object.interned.then(|| self.interned()));
        notes.extend(object.opaque.map(|own| self.opaque(own, object.size)));
        notes.extend(self.reach(object.reach));
        notes
    }

    fn age(self, age: u8) -> String {
        say!(self, "age {age}", "年龄 {age}", "年齡 {age}")
    }

    pub fn length(self, length: u32) -> String {
        let length = grouped(length.into());
        say!(self, "length {length}", "长度 {length}", "長度 {length}")
    }

    fn opaque(self, own: u64, footprint: u64) -> String {
        if own == footprint {
            return say!(self, "opaque", "内部未建模", "內部未建模");
        }
        let own = size(own);
        say!(
            self,
            "opaque, {own} without its parts",
            "内部未建模，自身 {own}",
            "內部未建模，自身 {own}"
        )
    }

    fn interned(self) -> String {
        say!(self, "interned", "已入池", "已入池")
    }

    fn handle(self, index: u32) -> String {
        say!(self, "through handle {index}", "经句柄 {index}", "經控制代碼 {index}")
    }

    pub fn collected(self) -> String {
        say!(self, "collected", "已回收", "已回收")
    }

    pub fn method_area(self) -> String {
        say!(self, "method area", "方法区", "方法區")
    }

    pub fn store_and_usage(self, area: &MethodArea) -> String {
        let usage =
            area.usage.map(|it| self.aside(&self.usage(it.used, it.limit), &self.estimate()));
        self.list([self.store(area.store)].into_iter().chain(usage))
    }

    pub fn store(self, store: MethodAreaStore) -> String {
        match store {
            MethodAreaStore::Permgen => say!(self, "PermGen", "永久代", "永久代"),
            MethodAreaStore::Metaspace => say!(self, "Metaspace", "元空间", "元空間"),
        }
    }

    pub fn estimate(self) -> String {
        say!(self, "an estimate", "估计值", "估計值")
    }

    pub fn class(self, name: &str) -> String {
        say!(self, "class {name}", "类 {name}", "類別 {name}")
    }

    pub fn class_step(self, step: ClassStep) -> String {
        match step {
            ClassStep::Loaded => say!(self, "loaded", "已加载", "已載入"),
            ClassStep::Linked => say!(self, "linked", "已链接", "已連結"),
            ClassStep::Initializing => say!(self, "being initialized", "正在初始化", "正在初始化"),
            ClassStep::Initialized => say!(self, "initialized", "已初始化", "已初始化"),
            ClassStep::Failed => say!(self, "failed to initialize", "初始化失败", "初始化失敗"),
            ClassStep::Unloaded => say!(self, "unloaded", "已卸载", "已卸載"),
        }
    }

    pub fn loader(self, name: &str) -> String {
        say!(self, "loader {name}", "加载器 {name}", "載入器 {name}")
    }

    pub fn more_copies(self, count: u32) -> String {
        let count = grouped(count.into());
        say!(
            self,
            "… and {count} more, in other loaders",
            "… 其他加载器中另有 {count} 份",
            "… 其他載入器中另有 {count} 份"
        )
    }

    pub fn statics(self, on_heap: bool) -> String {
        match on_heap {
            true => say!(
                self,
                "statics, held by its Class object on the heap",
                "静态变量，存于堆中的 Class 对象",
                "靜態變數，存於堆積中的 Class 物件"
            ),
            false => say!(
                self,
                "statics, held in PermGen",
                "静态变量，存于永久代",
                "靜態變數，存於永久代"
            ),
        }
    }

    pub fn constant_pool(self) -> String {
        say!(self, "runtime constant pool", "运行时常量池", "執行期常數池")
    }

    pub fn resolution(self, resolved: bool) -> String {
        match resolved {
            true => say!(self, "resolved", "已解析", "已解析"),
            false => say!(self, "unresolved", "未解析", "未解析"),
        }
    }

    pub fn string_pool(self) -> String {
        say!(self, "string pool", "字符串常量池", "字串常數池")
    }

    pub fn pool_home(self, in_permgen: bool) -> String {
        match in_permgen {
            true => say!(self, "its strings are in PermGen", "字符串位于永久代", "字串位於永久代"),
            false => say!(self, "its strings are on the heap", "字符串位于堆中", "字串位於堆積中"),
        }
    }

    pub fn direct_memory(self) -> String {
        say!(self, "direct memory", "直接内存", "直接記憶體")
    }

    pub fn block_notes(self, block: &DirectBlock) -> Vec<String> {
        let mut notes = Vec::from_iter(block.owner.as_ref().map(|owner| self.held_by(&owner.name)));
        notes.extend(block.temporary.then(|| self.temporary_copy()));
        notes.extend(block.garbage.then(|| self.awaits_collection()));
        notes.extend(
            block.from_unsafe.then(|| say!(self, "from Unsafe", "来自 Unsafe", "來自 Unsafe")),
        );
        notes
    }

    /// Nothing if there are no such blocks.
    pub fn unsafe_total(self, direct: &DirectMemory) -> Option<String> {
        let (total, count) = (size(direct.unsafe_size), grouped(direct.unsafe_blocks));
        let english = counted(direct.unsafe_blocks, "block");
        (direct.unsafe_blocks > 0).then(|| {
            say!(
                self,
                "Unsafe's total: {total} in {english}, which MaxDirectMemorySize doesn't count",
                "Unsafe 合计：{count} 个内存块，共 {total}，不计入 MaxDirectMemorySize",
                "Unsafe 合計：{count} 個記憶體區塊，共 {total}，不計入 MaxDirectMemorySize"
            )
        })
    }

    fn held_by(self, owner: &str) -> String {
        say!(self, "held by {owner}", "由 {owner} 持有", "由 {owner} 持有")
    }

    fn awaits_collection(self) -> String {
        say!(
            self,
            "garbage, freed only after a collection",
            "垃圾，回收之后才释放",
            "垃圾，回收之後才釋放"
        )
    }

    fn temporary_copy(self) -> String {
        say!(
            self,
            "a channel's copy of a heap buffer",
            "通道为堆缓冲区所做的副本",
            "通道為堆積緩衝區所做的副本"
        )
    }

    pub fn code_cache(self) -> String {
        say!(self, "code cache", "代码缓存", "程式碼快取")
    }

    pub fn compiled_by(self, compiler: &str) -> String {
        say!(self, "compiled by {compiler}", "由 {compiler} 编译", "由 {compiler} 編譯")
    }
}
