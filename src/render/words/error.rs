//! Why an error happened.

use super::{Language, counted};
use crate::render::units::{grouped, size};
use crate::report::{Exhaustion, Filler, Handling, Root, RootPath, Shortage, Thrown};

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

    /// The area that ran out, what fills it and what keeps that alive, a sentence each.
    pub fn exhaustion(self, exhaustion: &Exhaustion) -> Vec<String> {
        let mut sentences = vec![self.shortage(exhaustion)];
        for filler in &exhaustion.fillers {
            let filler = self.filler(filler, exhaustion.shortage);
            sentences.push(say!(self, "it holds {filler}", "其中有 {filler}", "其中有 {filler}"));
        }
        sentences.extend(self.remainder(exhaustion));
        sentences.extend(exhaustion.path.iter().map(|path| self.kept_alive(path)));
        sentences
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
                    "the heap has {usage} in use: five full collections in a row left under 2% of it free, while collecting took over 98% of the time (modelled time, so one possible run)",
                    "堆已使用 {usage}：连续五次 Full GC 后空闲都不足 2%，而回收占用了 98% 以上的时间（时间是模型值，只是一种可能的运行）",
                    "堆積已使用 {usage}：連續五次 Full GC 後閒置都不足 2%，而回收佔用了 98% 以上的時間（時間是模型值，只是一種可能的執行）"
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

    pub fn filler(self, filler: &Filler, shortage: Shortage) -> String {
        let (name, count) = (&filler.name, grouped(filler.count));
        let what = match shortage {
            Shortage::Stack | Shortage::NativeStack => {
                let english = counted(filler.count, "frame");
                say!(
                    self,
                    "{english} of {name}",
                    "{count} 个 {name} 栈帧",
                    "{count} 個 {name} 堆疊框架"
                )
            }
            Shortage::NativeMemory if name == "Thread" => {
                let english = counted(filler.count, "thread stack");
                say!(self, "{english}", "{count} 个线程栈", "{count} 個執行緒堆疊")
            }
            _ => format!("{count} × {name}"),
        };
        self.aside(&what, &size(filler.size))
    }

    pub fn kept_alive(self, path: &RootPath) -> String {
        let mut chain = self.root(&path.root);
        for link in &path.links {
            if link.skipped > 0 {
                chain += &format!(" -> {}", self.more(link.skipped));
            }
            match link.via.as_deref().filter(|_| link.skipped == 0) {
                Some(element) if element.starts_with('[') => chain += element,
                Some(field) => chain += &format!(".{field}"),
                None => {}
            }
            chain += &format!(" -> {}", link.object.name);
        }
        say!(self, "kept alive by {chain}", "引用链：{chain}", "參照鏈：{chain}")
    }

    fn root(self, root: &Root) -> String {
        match root {
            Root::Local { method, name: Some(name), .. } => say!(
                self,
                "{method}'s local {name}",
                "{method} 的局部变量 {name}",
                "{method} 的區域變數 {name}"
            ),
            Root::Local { method, slot, .. } => {
                say!(self, "{method}'s slot {slot}", "{method} 的槽 {slot}", "{method} 的槽 {slot}")
            }
            Root::Operand { method, .. } => say!(
                self,
                "{method}'s operand stack",
                "{method} 的操作数栈",
                "{method} 的運算元堆疊"
            ),
            Root::Static { class, field } => say!(
                self,
                "static {class}.{field}",
                "静态变量 {class}.{field}",
                "靜態變數 {class}.{field}"
            ),
            Root::Literal { class } => {
                say!(self, "{class}'s constant pool", "{class} 的常量池", "{class} 的常數池")
            }
            Root::Thread { name } => self.thread(name),
            Root::Jvm => say!(self, "the JVM itself", "JVM 自身", "JVM 本身"),
        }
    }
}
