//! What a thread holds and waits for.

use super::Language;
use crate::render::text::label;
use crate::report::map::{Lock, LockRelation};

impl Language {
    pub fn lock(self, lock: &Lock) -> String {
        let object = label(&lock.object);
        let holder = lock.holder.as_deref().map(|holder| self.thread(holder));
        let sentence = match lock.relation {
            LockRelation::HoldsMonitor => say!(
                self,
                "holds the monitor of {object}",
                "持有 {object} 的监视器",
                "持有 {object} 的監視器"
            ),
            LockRelation::HoldsLock => {
                say!(self, "holds the lock {object}", "持有锁 {object}", "持有鎖 {object}")
            }
            LockRelation::WantsMonitor => say!(
                self,
                "waits for the monitor of {object}",
                "等待 {object} 的监视器",
                "等待 {object} 的監視器"
            ),
            LockRelation::AwaitsNotify => say!(
                self,
                "waits to be notified on {object}",
                "在 {object} 上等待通知",
                "在 {object} 上等待通知"
            ),
            LockRelation::Parked => {
                say!(
                    self,
                    "parks to wait for {object}",
                    "挂起，等待 {object}",
                    "暫停，等待 {object}"
                )
            }
            LockRelation::AwaitsEnd => {
                let thread = holder.unwrap_or(object);
                return say!(
                    self,
                    "waits for {thread} to end",
                    "等待{thread} 结束",
                    "等待{thread} 結束"
                );
            }
            LockRelation::AwaitsClass => {
                let class = self.class(lock.object.preview.as_deref().unwrap_or_default());
                let thread = holder.unwrap_or_default();
                return say!(
                    self,
                    "waits for {thread} to initialize {class}",
                    "等待{thread} 初始化{class}",
                    "等待{thread} 初始化{class}"
                );
            }
        };
        let holder =
            holder.map(|it| say!(self, "which {it} holds", "它由{it} 持有", "它由{it} 持有"));
        self.list([sentence].into_iter().chain(holder))
    }
}
