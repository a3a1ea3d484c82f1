//! What takes the room, and who keeps it alive.

use indexmap::IndexSet;

use super::{Language, counted};
use crate::render::units::{grouped, percent, size};
use crate::report::map::Reach;
use crate::report::retention::{Held, Keeper, Retainer};
use crate::report::{Link, Relation, Root, RootPath, Shortage};

/// A sentence, and how far it lies under the first.
pub type Line = (usize, String);

impl Language {
    /// How much it holds of `whole` bytes, then how and what.
    pub fn retainer(
        self,
        retainer: &Retainer,
        whole: Option<u64>,
        area: Shortage,
        line_numbers: bool,
    ) -> Vec<Line> {
        let amount = match whole {
            Some(whole) => self.aside(&size(retainer.size), &percent(retainer.size, whole)),
            None => {
                let size = size(retainer.size);
                say!(
                    self,
                    "{size} of the newer objects",
                    "较新对象中的 {size}",
                    "較新物件中的 {size}"
                )
            }
        };
        let contents = retainer.contents.iter().map(|held| {
            let made = self.made(held, line_numbers);
            let is_itself = matches!(retainer.keeper, Keeper::Object { .. })
                && (held.count, held.size) == (1, retainer.size);
            if is_itself { made } else { self.list([self.held(held, area), made]) }
        });
        let details = self.ways_alive(&retainer.paths).into_iter().chain(contents);
        [(0, self.holding(&retainer.keeper, &amount))]
            .into_iter()
            .chain(details.map(|it| (1, it)))
            .collect()
    }

    fn holding(self, keeper: &Keeper, amount: &str) -> String {
        let who = self.keeper(keeper);
        match keeper {
            Keeper::Object { .. } => {
                say!(self, "{who} holds {amount}", "{who} 持有 {amount}", "{who} 持有 {amount}")
            }
            Keeper::Group { .. } => {
                say!(self, "{who} hold {amount}", "{who} 共持有 {amount}", "{who} 共持有 {amount}")
            }
            Keeper::Finalizers { .. } => say!(
                self,
                "{who} holds {amount}: one thread runs each finalize() in turn, and is behind",
                "{who}持有 {amount}：finalize() 由一个线程逐个执行，它来不及处理",
                "{who}持有 {amount}：finalize() 由一個執行緒逐一執行，它來不及處理"
            ),
            Keeper::Reach { .. } => {
                say!(self, "{who} holds {amount}", "{who}持有 {amount}", "{who}持有 {amount}")
            }
        }
    }

    pub fn keeper(self, keeper: &Keeper) -> String {
        match keeper {
            Keeper::Object { object } => crate::render::text::label(object),
            Keeper::Group { class, count } => format!("{} × {class}", grouped(*count)),
            Keeper::Finalizers { count } => {
                let (english, count) = (counted(*count, "object"), grouped(*count));
                say!(
                    self,
                    "a backlog of {english} awaiting finalize",
                    "积压的 {count} 个等待 finalize 的对象",
                    "積壓的 {count} 個等待 finalize 的物件"
                )
            }
            Keeper::Reach { reach: Reach::Garbage } => self.unnoticed_garbage(),
            Keeper::Reach { reach } => {
                let reach = self.reach(*reach).unwrap_or_default();
                say!(self, "what is only {reach}", "仅{reach}的对象", "僅{reach}的物件")
            }
        }
    }

    pub fn unnoticed_garbage(self) -> String {
        say!(
            self,
            "garbage that no collection has found yet",
            "尚未被回收发现的垃圾",
            "尚未被回收發現的垃圾"
        )
    }

    fn held(self, held: &Held, area: Shortage) -> String {
        let objects = format!("{} × {}", grouped(held.count), held.class);
        let what = match area {
            Shortage::Metaspace | Shortage::ClassSpace => {
                say!(self, "the classes of {objects}", "{objects} 的类", "{objects} 的類別")
            }
            Shortage::Direct | Shortage::NativeMemory => {
                say!(
                    self,
                    "the blocks of {objects}",
                    "{objects} 的内存块",
                    "{objects} 的記憶體區塊"
                )
            }
            _ => objects,
        };
        self.aside(&what, &size(held.size))
    }

    fn made(self, held: &Held, line_numbers: bool) -> String {
        let origins = held.origins.iter().map(|origin| {
            let (method, line) = (&origin.method, origin.place.line);
            match line_numbers {
                true => say!(
                    self,
                    "{method} at line {line}",
                    "{method} 第 {line} 行",
                    "{method} 第 {line} 行"
                ),
                false => method.clone(),
            }
        });
        let places = self.list(origins.collect::<IndexSet<_>>());
        match (places.is_empty(), held.sampled) {
            (true, _) => say!(self, "made by the library", "由类库创建", "由類別庫建立"),
            (false, false) => say!(self, "made in {places}", "创建于 {places}", "建立於 {places}"),
            (false, true) => say!(
                self,
                "made in {places}, going by a sample",
                "据抽样，创建于 {places}",
                "據抽樣，建立於 {places}"
            ),
        }
    }

    /// A sentence for each of the paths to one object.
    pub fn ways_alive(self, paths: &[RootPath]) -> Vec<String> {
        let others = paths.iter().skip(1).map(|path| self.chain(path));
        let others = others.map(|chain| {
            say!(self, "and also by {chain}", "另一条引用链：{chain}", "另一條參照鏈：{chain}")
        });
        paths.first().map(|path| self.kept_alive(path)).into_iter().chain(others).collect()
    }

    pub fn kept_alive(self, path: &RootPath) -> String {
        let chain = self.chain(path);
        say!(self, "kept alive by {chain}", "引用链：{chain}", "參照鏈：{chain}")
    }

    fn chain(self, path: &RootPath) -> String {
        path.links.iter().fold(self.root(&path.root), |chain, link| chain + &self.link(link))
    }

    fn link(self, link: &Link) -> String {
        let (name, via) = (&link.object.name, link.via.as_deref().unwrap_or_default());
        let class = link.object.preview.as_ref().unwrap_or(name);
        let target = match link.relation {
            _ if link.skipped > 0 => format!("{} -> {name}", self.more(link.skipped)),
            Some(Relation::Class | Relation::Defined) => {
                say!(self, "its class {class}", "它的类 {class}", "它的類別 {class}")
            }
            Some(Relation::Loader) => {
                say!(self, "its loader {name}", "它的加载器 {name}", "它的載入器 {name}")
            }
            Some(Relation::Constant) => {
                say!(self, "its constant {name}", "它的常量 {name}", "它的常數 {name}")
            }
            Some(Relation::Static) => {
                say!(
                    self,
                    "static {via} -> {name}",
                    "静态变量 {via} -> {name}",
                    "靜態變數 {via} -> {name}"
                )
            }
            None if via.is_empty() || via.starts_with('[') => return format!("{via} -> {name}"),
            None => return format!(".{via} -> {name}"),
        };
        format!(" -> {target}")
    }

    pub fn root(self, root: &Root) -> String {
        match root {
            Root::Local { method, name: Some(name), in_scope: false, .. } => say!(
                self,
                "{method}'s local {name} (out of scope)",
                "{method} 的局部变量 {name}（已出作用域）",
                "{method} 的區域變數 {name}（已離開作用域）"
            ),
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

    pub fn histogram(self, live: u64) -> String {
        let live = size(live);
        say!(
            self,
            "histogram: {live} of reachable objects",
            "直方图：可达对象共 {live}",
            "直方圖：可達物件共 {live}"
        )
    }

    pub fn other_objects(self, count: u64) -> String {
        let (english, count) = (counted(count, "other object"), grouped(count));
        say!(self, "{english}", "其他 {count} 个对象", "其他 {count} 個物件")
    }

    pub fn rest_of_heap(self) -> String {
        say!(self, "the JVM's own, and filler", "JVM 自身的对象和填充", "JVM 本身的物件和填補")
    }

    pub fn holders(self, total: u64) -> String {
        let total = size(total);
        say!(
            self,
            "holders: {total}, by what each alone keeps alive",
            "持有者：共 {total}，按各自独占的保留大小",
            "持有者：共 {total}，按各自獨佔的保留大小"
        )
    }

    pub fn since_last_map(self, change: &str) -> String {
        say!(self, "{change} since the last map", "较上一张图 {change}", "較上一張圖 {change}")
    }

    pub fn shared_by(self, roots: &str) -> String {
        say!(self, "shared by {roots}", "由 {roots} 共享", "由 {roots} 共用")
    }

    pub fn one_by(self, root: &str) -> String {
        say!(self, "one by {root}", "其一由 {root} 持有", "其一由 {root} 持有")
    }
}
