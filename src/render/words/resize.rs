//! Why a space changed its size.

use super::Language;
use crate::render::units::size;
use crate::report::collection::{Collection, Resize, ResizeReason};
use crate::report::map::SpaceName;

impl Language {
    pub(super) fn resize(self, resize: &Resize, collection: &Collection) -> String {
        let why = match resize.reason {
            ResizeReason::Promotion => {
                say!(self, "to take what is promoted", "为容纳晋升的对象", "為容納晉升的物件")
            }
            ResizeReason::Allocation => {
                say!(self, "to take the new object", "为容纳新对象", "為容納新物件")
            }
            ResizeReason::TooLittleFree { percent } => {
                say!(
                    self,
                    "under {percent}% was free",
                    "空闲不足 {percent}%",
                    "閒置不足 {percent}%"
                )
            }
            ResizeReason::TooMuchFree { percent } => {
                say!(self, "over {percent}% was free", "空闲超过 {percent}%", "閒置超過 {percent}%")
            }
            ResizeReason::Evacuation => {
                say!(self, "to take the survivors", "为容纳存活对象", "為容納存活物件")
            }
            ResizeReason::SlowPauses => say!(
                self,
                "pauses took too much of the time (in one possible run)",
                "停顿占用的时间过多（一种可能的运行）",
                "停頓占用的時間過多（一種可能的執行）"
            ),
            ResizeReason::GaveBack => {
                say!(
                    self,
                    "the room it took is not needed",
                    "先前扩出的空间已不需要",
                    "先前擴出的空間已不需要"
                )
            }
            ResizeReason::OldByTime { time, room, expected } => {
                self.list([self.room_in_old(room, expected), self.time_share(time)])
            }
            ResizeReason::OldByPause { pause, goal, room, expected } => {
                self.list([self.room_in_old(room, expected), self.long_pauses(pause, goal)])
            }
            ResizeReason::FreeShareLimit { percent } => self.free_share_limit(percent),
            ResizeReason::EdenByPause { pause, goal } => self.long_pauses(pause, goal),
            ResizeReason::EdenByTime { time } => self.time_share(time),
            ResizeReason::EdenBesideSurvivors => say!(
                self,
                "it gets what the survivor spaces leave",
                "它得到 Survivor 区之外的空间",
                "它得到 Survivor 區之外的空間"
            ),
            ResizeReason::Survivors { wanted } => {
                let wanted = size(wanted);
                say!(
                    self,
                    "adaptive sizing aims for {wanted}",
                    "自适应策略的目标是 {wanted}",
                    "自適應策略的目標是 {wanted}"
                )
            }
            ResizeReason::YoungFollowsOld { ratio } => {
                say!(
                    self,
                    "it keeps to old at 1:{ratio}",
                    "与老年代保持 1:{ratio}",
                    "與老年代保持 1:{ratio}"
                )
            }
        };
        let generation = match resize.reason {
            ResizeReason::YoungFollowsOld { .. } => say!(self, "young", "新生代", "新生代"),
            ResizeReason::EdenByTime { .. }
            | ResizeReason::EdenByPause { .. }
            | ResizeReason::EdenBesideSurvivors => self.space(SpaceName::Eden),
            ResizeReason::Survivors { .. } => say!(self, "the to-space", "To 区", "To 區"),
            _ if collection.after.regions.is_some() => say!(self, "the heap", "堆", "堆積"),
            _ => self.space(SpaceName::Old),
        };
        let (from, to) = (size(resize.from), size(resize.to));
        let change = match resize.to > resize.from {
            true => say!(
                self,
                "{generation} grows from {from} to {to}",
                "{generation}从 {from} 扩大到 {to}",
                "{generation}從 {from} 擴大到 {to}"
            ),
            false => say!(
                self,
                "{generation} shrinks from {from} to {to}",
                "{generation}从 {from} 缩小到 {to}",
                "{generation}從 {from} 縮小到 {to}"
            ),
        };
        self.about(&change, &why)
    }
}
