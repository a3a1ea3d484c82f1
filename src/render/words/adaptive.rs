//! What the Parallel collector's adaptive sizing decided, and why.

use super::Language;
use crate::render::units::{duration, size};
use crate::report::collection::{ThresholdRule, TimeShare};

impl Language {
    /// Marks what rests on the virtual clock.
    pub fn by_modelled_time(self, statement: &str) -> String {
        let remark = say!(
            self,
            "modelled time, so one possible run",
            "时间是模型值，只是一种可能的运行",
            "時間是模型值，只是一種可能的執行"
        );
        self.aside(statement, &remark)
    }

    pub(super) fn time_share(self, TimeShare { taken, goal }: TimeShare) -> String {
        // Hundredths matter only below one percent.
        let percent =
            |share: u64| if share < 100 { share } else { (share + 5) / 10 * 10 } as f64 / 100.0;
        let (taken, goal) = (percent(taken), percent(goal));
        self.by_modelled_time(&say!(
            self,
            "collecting takes {taken}% of the time, and the goal is {goal}%",
            "回收占用 {taken}% 的时间，目标是 {goal}%",
            "回收佔用 {taken}% 的時間，目標是 {goal}%"
        ))
    }

    pub(super) fn room_in_old(self, room: u64, expected: u64) -> String {
        let (room, expected) = (size(room), size(expected));
        say!(
            self,
            "it aims to keep {room} free besides the {expected} that may be promoted",
            "除可能晋升的 {expected} 外，力求保留 {room} 空闲",
            "除可能晉升的 {expected} 外，力求保留 {room} 閒置"
        )
    }

    pub(super) fn long_pauses(self, pause: u64, goal: u64) -> String {
        let (pause, goal) = (duration(pause), goal / 1_000_000);
        self.by_modelled_time(&say!(
            self,
            "pauses take {pause}, and the goal is {goal} ms",
            "停顿时间为 {pause}，目标是 {goal} ms",
            "暫停時間為 {pause}，目標是 {goal} ms"
        ))
    }

    pub(super) fn free_share_limit(self, percent: u64) -> String {
        say!(
            self,
            "a flag holds its free share to {percent}%",
            "参数把空闲比例限定在 {percent}%",
            "參數把閒置比例限定在 {percent}%"
        )
    }

    /// Why the threshold last moved a step, if it has.
    pub(super) fn threshold_step(self, rule: ThresholdRule) -> Option<String> {
        Some(match rule {
            ThresholdRule::Crowding | ThresholdRule::Initial => return None,
            ThresholdRule::Overflow => {
                say!(self, "the survivor space overflowed", "Survivor 区溢出", "Survivor 區溢出")
            }
            ThresholdRule::SurvivorsAtLimit { needed, largest } => {
                let (needed, largest) = (size(needed), size(largest));
                say!(
                    self,
                    "survivors call for {needed}, and their space may have only {largest}",
                    "存活对象需要 {needed}，而 Survivor 区最多只有 {largest}",
                    "存活物件需要 {needed}，而 Survivor 區最多只有 {largest}"
                )
            }
            ThresholdRule::MinorCostsMore => self.by_modelled_time(&say!(
                self,
                "minor collections take more time than full ones",
                "Minor GC 比 Full GC 更耗时",
                "Minor GC 比 Full GC 更耗時"
            )),
            ThresholdRule::FullCostsMore => self.by_modelled_time(&say!(
                self,
                "full collections take more time than minor ones",
                "Full GC 比 Minor GC 更耗时",
                "Full GC 比 Minor GC 更耗時"
            )),
        })
    }
}
