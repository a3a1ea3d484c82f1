//! Why an error happened.

use super::retention::Line;
use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::{Exhaustion, Filler, Handling, Hindrance, Shortage, Thrown};

impl Language {
    pub fn thrown(self, thrown: &Thrown) -> String {
        let error = thrown.summary();
        let thread = self.thread(&thrown.thread);
        match thrown.handling {
            Handling::Uncaught => say!(
                self,
                "{thread} ends with {error}",
                "{thread} 因 {error} 而终止",
                "{thread} 因 {error} 而終止"
            ),
            Handling::Expected => say!(
                self,
                "{thread} throws, as expected, {error}",
                "{thread} 如预期抛出 {error}",
                "{thread} 如預期拋出 {error}"
            ),
            Handling::Caught => say!(
                self,
                "{thread} throws and catches {error}",
                "{thread} 抛出并捕获 {error}",
                "{thread} 拋出並捕捉 {error}"
            ),
        }
    }

    /// The area that ran out, why what is free didn't do, and who holds the rest.
    pub fn explanation(self, exhaustion: &Exhaustion, line_numbers: bool) -> Vec<Line> {
        let Exhaustion { shortage, used, hindrances, retainers, .. } = exhaustion;
        let mut lines = vec![(0, self.shortage(exhaustion))];
        let why =
            say!(self, "what is free is out of its reach", "空闲的部分用不上", "閒置的部分用不上");
        let (parts, others): (Vec<Hindrance>, _) = hindrances.iter().partition(|it| it.free() > 0);
        match parts[..] {
            [] => {}
            [only] => lines.push((0, self.about(&why, &self.hindrance(only)))),
            _ => {
                lines.push((0, why));
                lines.extend(parts.iter().map(|&it| (1, self.hindrance(it))));
            }
        }
        lines.extend(others.into_iter().map(|it| (0, self.hindrance(it))));

        // The holders of the heap and of direct memory list the same things.
        let is_listed = !retainers.is_empty()
            && matches!(shortage, Shortage::Heap | Shortage::GcOverhead | Shortage::Direct);
        if !is_listed && !hindrances.iter().any(Hindrance::is_final) {
            let fillers = exhaustion.fillers.iter().map(|filler| self.filler(filler));
            let fillers =
                fillers.map(|it| say!(self, "it holds {it}", "其中有 {it}", "其中有 {it}"));
            lines.extend(fillers.chain(self.remainder(exhaustion)).map(|it| (0, it)));
        }
        lines.extend(
            retainers.iter().flat_map(|it| self.retainer(it, Some(*used), *shortage, line_numbers)),
        );
        if matches!(shortage, Shortage::Permgen | Shortage::Metaspace | Shortage::ClassSpace) {
            let estimate = say!(
                self,
                "the sizes of classes are estimates, so a real run fails a little sooner or later",
                "类的大小是估计值，实际运行会稍早或稍晚失败",
                "類別的大小是估計值，實際執行會稍早或稍晚失敗"
            );
            lines.push((0, estimate));
        }
        lines
    }

    /// The same as plain sentences.
    pub fn exhaustion(self, exhaustion: &Exhaustion) -> Vec<String> {
        self.explanation(exhaustion, true).into_iter().map(|(_, sentence)| sentence).collect()
    }

    fn hindrance(self, hindrance: Hindrance) -> String {
        let free = size(hindrance.free());
        match hindrance {
            Hindrance::LargerThanArea => say!(
                self,
                "that is more than all of it, so nothing in it is to blame",
                "这超过了它的总容量，与其中已有的内容无关",
                "這超過了它的總容量，與其中已有的內容無關"
            ),
            Hindrance::LargerThanAnySpace { largest } => {
                let largest = size(largest);
                say!(
                    self,
                    "an object lies whole in one space, and the largest has at most {largest}",
                    "对象必须完整地位于一个区内，而最大的区至多 {largest}",
                    "物件必須完整地位於一個區內，而最大的區至多 {largest}"
                )
            }
            Hindrance::TooLittle { space, .. } => {
                let space = self.space(space);
                say!(
                    self,
                    "{free} in {space}, which is too little by itself",
                    "{free} 在{space}，单独不够",
                    "{free} 在{space}，單獨不夠"
                )
            }
            Hindrance::Fragments { space, largest, .. } => {
                let (space, largest) = (self.space(space), size(largest));
                say!(
                    self,
                    "{free} in {space}, in fragments of at most {largest}",
                    "{free} 在{space}，都是碎片，最大的 {largest}",
                    "{free} 在{space}，都是碎片，最大的 {largest}"
                )
            }
            Hindrance::Survivor { .. } => say!(
                self,
                "{free} in a survivor space, which is kept for what a collection copies",
                "{free} 在 Survivor 区，那里留给回收时复制的对象",
                "{free} 在 Survivor 區，那裡留給回收時複製的物件"
            ),
            Hindrance::Uncommitted { .. } => say!(
                self,
                "{free} that only the young generation may have, and that it hasn't grown into",
                "{free} 只能归新生代使用，而新生代尚未扩展到那里",
                "{free} 只能歸新生代使用，而新生代尚未擴充到那裡"
            ),
            Hindrance::Regions { needed, longest, .. } => say!(
                self,
                "{free} in unused regions: the object takes {needed} side by side, and the longest run is {longest}",
                "{free} 在未使用的区域：对象需要 {needed} 个相邻区域，而最长的连续区域只有 {longest} 个",
                "{free} 在未使用的區域：物件需要 {needed} 個相鄰區域，而最長的連續區域只有 {longest} 個"
            ),
            Hindrance::HumongousTails { region_size, .. } => {
                let region = size(region_size);
                say!(
                    self,
                    "{free} behind humongous objects, each of which takes whole regions of {region}",
                    "{free} 在巨型对象之后：每个巨型对象独占整数个 {region} 的区域",
                    "{free} 在巨型物件之後：每個巨型物件獨佔整數個 {region} 的區域"
                )
            }
            Hindrance::RegionEnds { .. } => say!(
                self,
                "{free} at the ends of regions in use, and a new object needs a fresh one",
                "{free} 在已用区域的末尾，而新对象需要一个空区域",
                "{free} 在已用區域的末尾，而新物件需要一個空區域"
            ),
            Hindrance::NearMiss { missing } => {
                let missing = size(missing);
                say!(
                    self,
                    "it misses by {missing}, and the JVM's own objects are an estimate: a real run may go the other way",
                    "只差 {missing}，而 JVM 自身对象的大小是估计值：实际运行的结果可能不同",
                    "只差 {missing}，而 JVM 本身物件的大小是估計值：實際執行的結果可能不同"
                )
            }
        }
    }

    /// What takes the room that the fillers don't, where that is no small matter.
    fn remainder(self, exhaustion: &Exhaustion) -> Option<String> {
        let filled: u64 = exhaustion.fillers.iter().map(|filler| filler.size).sum();
        let rest = size(exhaustion.used.checked_sub(filled).filter(|_| filled > 0)?);
        match exhaustion.shortage {
            Shortage::Stack | Shortage::NativeStack => Some(say!(
                self,
                "the other {rest} is mostly guard pages and room that the JVM keeps for itself",
                "其余 {rest} 主要是保护页和 JVM 的预留空间",
                "其餘 {rest} 主要是保護頁和 JVM 的保留空間"
            )),
            Shortage::Metaspace | Shortage::ClassSpace => Some(say!(
                self,
                "the other {rest} is mostly the JVM's own classes and room set aside for each loader",
                "其余 {rest} 主要是 JVM 自身的类和为各加载器预留的空间",
                "其餘 {rest} 主要是 JVM 本身的類別和為各載入器保留的空間"
            )),
            _ => None,
        }
    }

    fn shortage(self, exhaustion: &Exhaustion) -> String {
        let area = match exhaustion.shortage {
            Shortage::ArrayLength => {
                let (asked, most) = (grouped(exhaustion.requested), grouped(exhaustion.limit));
                return say!(
                    self,
                    "an array of {asked} elements is longer than the JVM's limit of {most}",
                    "数组长度 {asked} 超过了 JVM 的上限 {most}",
                    "陣列長度 {asked} 超過了 JVM 的上限 {most}"
                );
            }
            Shortage::GcOverhead => {
                let usage = self.usage(exhaustion.used, exhaustion.limit);
                return say!(
                    self,
                    "the heap has {usage} in use: five full collections in a row left less of it free than GCHeapFreeLimit (by default 2%), while collecting took more of the time than GCTimeLimit (by default 98%); the time is modelled, so this is one possible run",
                    "堆已使用 {usage}：连续五次 Full GC 后空闲都低于 GCHeapFreeLimit（默认 2%），而回收占用的时间超过 GCTimeLimit（默认 98%）；时间是模型值，只是一种可能的运行",
                    "堆積已使用 {usage}：連續五次 Full GC 後閒置都低於 GCHeapFreeLimit（預設 2%），而回收佔用的時間超過 GCTimeLimit（預設 98%）；時間是模型值，只是一種可能的執行"
                );
            }
            Shortage::Heap => say!(self, "the heap", "堆", "堆積"),
            Shortage::Permgen => say!(self, "PermGen", "永久代", "永久代"),
            Shortage::Metaspace => say!(self, "Metaspace", "元空间", "元空間"),
            Shortage::ClassSpace => {
                say!(self, "Metaspace's class space", "压缩类空间", "壓縮類別空間")
            }
            Shortage::Direct => self.direct_memory(),
            Shortage::NativeMemory => {
                say!(self, "the process's native memory", "进程的本地内存", "行程的原生記憶體")
            }
            Shortage::Stack => say!(self, "the thread's stack", "线程的栈", "執行緒的堆疊"),
            Shortage::NativeStack => {
                say!(self, "the native method stack", "本地方法栈", "原生方法堆疊")
            }
        };
        let asked = size(exhaustion.requested);
        let usage = self.usage(exhaustion.used, exhaustion.limit);
        say!(
            self,
            "{area} has no room for {asked} more, with {usage} in use",
            "{area}无法再容纳 {asked}，已使用 {usage}",
            "{area}無法再容納 {asked}，已使用 {usage}"
        )
    }

    pub fn filler(self, filler: &Filler) -> String {
        let (name, count) = (&filler.name, grouped(filler.count));
        let what = match filler.area {
            Shortage::Stack | Shortage::NativeStack => {
                let english = counted(filler.count, "frame");
                say!(
                    self,
                    "{english} of {name}",
                    "{count} 个 {name} 栈帧",
                    "{count} 個 {name} 堆疊框架"
                )
            }
            Shortage::NativeMemory if name == Filler::UNSAFE_BLOCKS => {
                let english = counted(filler.count, "block");
                say!(
                    self,
                    "{english} from Unsafe, which MaxDirectMemorySize doesn't count and only freeMemory gives back",
                    "{count} 个 Unsafe 内存块，不计入 MaxDirectMemorySize，只有 freeMemory 才会释放",
                    "{count} 個 Unsafe 記憶體區塊，不計入 MaxDirectMemorySize，只有 freeMemory 才會釋放"
                )
            }
            Shortage::NativeMemory if name == Filler::BUFFERS => {
                let english = counted(filler.count, "block");
                say!(
                    self,
                    "{english} of direct buffers",
                    "{count} 个直接缓冲区的内存块",
                    "{count} 個直接緩衝區的記憶體區塊"
                )
            }
            Shortage::NativeMemory if name == Filler::STACKS => {
                let english = counted(filler.count, "thread stack");
                say!(self, "{english}", "{count} 个线程栈", "{count} 個執行緒堆疊")
            }
            _ => format!("{count} × {name}"),
        };
        self.aside(&what, &size(filler.size))
    }
}
