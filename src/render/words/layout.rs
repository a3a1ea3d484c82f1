//! Where an object's header and fields lie.

use super::Language;
use crate::report::map::{LayoutPart, Mark};

const HASH_BITS: u32 = 31;

impl Language {
    pub fn layout(self) -> String {
        say!(self, "layout of an instance", "实例布局", "實例配置")
    }

    pub fn offset(self, offset: u32) -> String {
        say!(self, "offset {offset}", "偏移 {offset}", "位移 {offset}")
    }

    pub fn layout_part(self, part: &LayoutPart) -> String {
        match part {
            LayoutPart::Header => say!(self, "header", "对象头", "物件標頭"),
            LayoutPart::MarkWord { .. } => say!(self, "mark word", "标记字", "標記字"),
            LayoutPart::ClassPointer => say!(self, "class pointer", "类型指针", "類別指標"),
            LayoutPart::ArrayLength => say!(self, "length", "数组长度", "陣列長度"),
            LayoutPart::Elements(ty) => {
                say!(self, "{ty} [0], and so on", "{ty} [0]，依此类推", "{ty} [0]，依此類推")
            }
            LayoutPart::Field(declaration) => declaration.clone(),
            LayoutPart::Unmodelled => say!(
                self,
                "fields that jmem knows only by their total size",
                "jmem 只知道总大小的字段",
                "jmem 只知道總大小的欄位"
            ),
            LayoutPart::Padding => say!(self, "padding", "对齐填充", "對齊填補"),
        }
    }

    /// What the bits of a mark word hold, from the lowest up. Nothing for any other part.
    pub fn layout_bits(self, part: &LayoutPart) -> Vec<String> {
        let &LayoutPart::MarkWord { hash_bit, has_class } = part else { return Vec::new() };
        let uses = [
            (say!(self, "lock", "锁状态", "鎖狀態"), 0, 1),
            (say!(self, "age", "年龄", "年齡"), 3, 6),
            (say!(self, "hash", "哈希码", "雜湊碼"), hash_bit, hash_bit + HASH_BITS - 1),
        ];
        let class = (self.layout_part(&LayoutPart::ClassPointer), hash_bit + HASH_BITS, 63);
        let bits = |(what, low, high): (String, u32, u32)| {
            say!(
                self,
                "{what} in bits {low}-{high}",
                "{what}占第 {low}-{high} 位",
                "{what}佔第 {low}-{high} 位元"
            )
        };
        uses.into_iter().chain(has_class.then_some(class)).map(bits).collect()
    }

    /// Nothing for an object that has been neither hashed nor locked.
    pub fn mark_notes(self, mark: Mark) -> impl Iterator<Item = String> {
        let hash =
            mark.hash.map(|it| say!(self, "hash {it:#x}", "哈希码 {it:#x}", "雜湊碼 {it:#x}"));
        hash.into_iter().chain(mark.locked.then(|| say!(self, "locked", "已加锁", "已上鎖")))
    }
}
