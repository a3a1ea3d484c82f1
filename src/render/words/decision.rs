//! How one JVM's heap and decisions differ from another's.

use super::{Language, counted};
use crate::render::units::size;
use crate::report::collection::{Cause, Kind};
use crate::report::decision::{Choice, Decision, Decisions};
use crate::report::map::SpaceName;
use crate::report::{Collection, Place, Setup};

impl Language {
    pub fn differences_between_jvms(self) -> String {
        say!(self, "what differs between the JVMs", "各 JVM 的差异", "各 JVM 的差異")
    }

    pub fn heap_at_start(self) -> String {
        say!(self, "the heap at the start", "启动时的堆", "啟動時的堆積")
    }

    /// The collector, and the room that it starts with.
    pub fn starting_heap(self, setup: &Setup, decisions: &Decisions) -> String {
        let (heap, max) = (&decisions.start, size(decisions.max_memory));
        let room = match heap.regions {
            Some(regions) => {
                let count = heap.capacity() / regions.region_size;
                let (all, each, eden) =
                    (counted(count, "region"), size(regions.region_size), regions.eden_limit);
                say!(
                    self,
                    "{all} of {each}, of which eden may take {eden}",
                    "{count} 个 {each} 的 Region，Eden 区最多占 {eden} 个",
                    "{count} 個 {each} 的 Region，Eden 區最多佔 {eden} 個"
                )
            }
            None => {
                let [eden, survivor, old] = [SpaceName::Eden, SpaceName::From, SpaceName::Old]
                    .map(|name| size(heap.space(name).capacity));
                say!(
                    self,
                    "eden {eden}, each survivor space {survivor}, old {old}",
                    "Eden 区 {eden}，每个 Survivor 区 {survivor}，老年代 {old}",
                    "Eden 區 {eden}，每個 Survivor 區 {survivor}，老年代 {old}"
                )
            }
        };
        let buffers = say!(
            self,
            "each thread takes a TLAB from eden, which counts as used at once",
            "每个线程从 Eden 区领取一个 TLAB，领取后即算作已使用",
            "每個執行緒從 Eden 區領取一個 TLAB，領取後即算作已使用"
        );
        let limit = match heap.regions {
            Some(_) => say!(
                self,
                "maxMemory() is {max}, the whole heap",
                "maxMemory() 为 {max}，即整个堆",
                "maxMemory() 為 {max}，即整個堆積"
            ),
            None => say!(
                self,
                "maxMemory() is {max}, without the survivor space that stays empty",
                "maxMemory() 为 {max}，不含保持为空的那个 Survivor 区",
                "maxMemory() 為 {max}，不含保持為空的那個 Survivor 區"
            ),
        };
        let lines = [self.about(&setup.collector, &room), limit];
        Vec::from_iter(lines.into_iter().chain(setup.tlabs.then_some(buffers))).join("\n  ")
    }

    pub fn first_different_decision(self, place: Option<&Place>) -> String {
        let heading =
            say!(self, "the first decision that differs", "第一个不同的决定", "第一個不同的決定");
        place
            .iter()
            .fold(heading, |it, place| self.aside(&it, &format!("{}:{}", place.file, place.line)))
    }

    pub fn choice(self, choice: &Choice) -> String {
        match choice {
            Choice::Collected(collection) => self.collection(collection),
            Choice::Placed(placed) => self.placed(placed),
            Choice::Pretenured { object, size: bytes, threshold } => {
                let (what, threshold) = (self.aside(object, &size(*bytes)), size(*threshold));
                say!(
                    self,
                    "{what} starts in old: it reaches the PretenureSizeThreshold of {threshold}",
                    "{what}直接分配在老年代：它达到了 PretenureSizeThreshold（{threshold}）",
                    "{what}直接配置在老年代：它達到了 PretenureSizeThreshold（{threshold}）"
                )
            }
            Choice::FoundPooled(text) => say!(
                self,
                "{text} was pooled while the JVM started, so intern() returns that string",
                "{text} 在 JVM 启动时已进入字符串常量池，intern() 因此返回池中的字符串",
                "{text} 在 JVM 啟動時已進入字串池，intern() 因此傳回池中的字串"
            ),
        }
    }

    /// Why a JVM lets the moment pass at which another makes this choice.
    pub fn instead_of(self, theirs: &Choice, setup: &Setup) -> String {
        let name = &setup.collector;
        match theirs {
            Choice::Pretenured { .. } if !setup.pretenures => say!(
                self,
                "it starts in eden: {name} ignores PretenureSizeThreshold",
                "它分配在 Eden 区：{name} 不理会 PretenureSizeThreshold",
                "它配置在 Eden 區：{name} 不理會 PretenureSizeThreshold"
            ),
            Choice::Pretenured { .. } | Choice::Placed(_) => say!(
                self,
                "it starts in eden, which has room for it",
                "它分配在 Eden 区，那里空间足够",
                "它配置在 Eden 區，那裡空間足夠"
            ),
            Choice::FoundPooled(_) => say!(
                self,
                "intern() pools the program's own string: on this release, {name} doesn't load the JDK's archive of strings",
                "intern() 把程序自己的字符串放入池中：在此版本中，{name} 不加载 JDK 归档的字符串",
                "intern() 把程式自己的字串放入池中：在此版本中，{name} 不載入 JDK 封存的字串"
            ),
            Choice::Collected(_) => {
                say!(self, "no collection at this point", "此时不回收", "此時不回收")
            }
        }
    }

    pub fn later_decision(self, decision: &Decision) -> String {
        let later = say!(self, "later", "之后", "之後");
        let when = (decision.place.iter())
            .fold(later, |it, place| self.aside(&it, &format!("{}:{}", place.file, place.line)));
        self.about(&when, &self.choice(&decision.choice))
    }

    /// The rule behind a minor collection that nobody asked for.
    pub fn minor_before_full(self, collection: &Collection) -> Option<String> {
        let leads = matches!(&collection.kind, Kind::Minor(minor) if minor.full_follows);
        (leads && collection.cause == Cause::SystemGc).then(|| {
            say!(
                self,
                "this collector empties the young generation before the full collection of System.gc()",
                "此收集器在执行 System.gc() 的 Full GC 之前，先回收新生代",
                "此收集器在執行 System.gc() 的 Full GC 之前，先回收新生代"
            )
        })
    }
}
