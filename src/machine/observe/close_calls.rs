//! The decisions of a collection that hung on the estimate of the JVM's own objects.

use super::View;
use crate::report::Reason;
use crate::report::collection::{
    Cause, CloseCall, Collection, Kind, LifeEvent, LifeStep, Minor, PromotionReason, Role,
    ThresholdRule,
};
use crate::settings::Startup;

/// How far the size of the JVM's own objects may lie from a real run's.
pub const STARTUP_ERROR: u64 = 8 << 10;

/// Some small object is bound to be the first that finds no room. Only a large one makes a difference.
pub fn is_near_miss(size: u64, room: u64) -> bool {
    size > 4 * STARTUP_ERROR && (1..=STARTUP_ERROR).contains(&size.saturating_sub(room))
}

impl View<'_> {
    /// Adds them to a collection that has just ended, and keeps them for the answers to come.
    pub fn note_close_calls(&self, collection: &mut Collection) {
        let number = self.notes.collections.get() + 1;
        self.notes.collections.set(number);
        collection.close_calls = self.close_calls(collection, number == 1);
        let numbered = collection.close_calls.iter().map(|&call| (number, call));
        self.notes.close_calls.borrow_mut().extend(numbered);
    }

    /// The last close call that may have moved an object with this life, or left it be.
    pub fn doubts_about(&self, life: &[LifeEvent]) -> Option<Reason> {
        let was_moved_by = |number| {
            let is_move = |it: &&LifeEvent| {
                matches!(it.step, LifeStep::Copied { .. } | LifeStep::Promoted { .. })
            };
            life.iter().filter(is_move).any(|it| it.collection == number)
        };
        let calls = self.notes.close_calls.borrow();
        let &(collection, call) = calls.iter().rfind(|&&(number, call)| match call {
            CloseCall::Crowded { .. } | CloseCall::NotCrowded { .. } => was_moved_by(number + 1),
            _ => was_moved_by(number),
        })?;
        Some(Reason::CloseCall { collection, call })
    }

    fn close_calls(&self, collection: &Collection, is_first: bool) -> Vec<CloseCall> {
        if self.settings.startup != Startup::Real {
            return Vec::new();
        }
        let mut calls = Vec::new();
        if let Kind::Minor(minor) = &collection.kind
            && !minor.full_follows
        {
            calls.extend(overflow(collection).into_iter().chain(crowding(minor)));
            let is_survivor = |grain| self.memory.space_of(grain).role() == Role::Survivor;
            calls.retain(|_| self.memory.all_grains().any(is_survivor));
        }
        // After the first collection, Eden no longer holds the start-up data.
        calls.splice(..0, timing(collection.cause).filter(|_| is_first));
        calls
    }
}

fn timing(cause: Cause) -> Option<CloseCall> {
    let Cause::AllocationFailure { requested, eden_free } = cause else { return None };
    if is_near_miss(requested, eden_free) {
        return Some(CloseCall::EdenFull { by: requested - eden_free });
    }
    let barely_fit = requested > 4 * STARTUP_ERROR && (1..=STARTUP_ERROR).contains(&eden_free);
    barely_fit.then_some(CloseCall::EdenSufficed { by: eden_free })
}

fn overflow(collection: &Collection) -> Option<CloseCall> {
    collection.promotions.iter().find_map(|promotion| {
        let PromotionReason::SurvivorFull { free, .. } = promotion.reason else { return None };
        let size = promotion.objects.first()?.size;
        is_near_miss(size, free).then(|| CloseCall::SurvivorFull { by: size - free })
    })
}

/// Survivors at the highest age are promoted next time whatever they fill.
fn crowding(minor: &Minor) -> Option<CloseCall> {
    let next = Some(minor.next_threshold).filter(|it| it.rule == ThresholdRule::Crowding)?;
    let (percent, mut occupied) = (next.target_percent, 0);
    minor.ages.iter().filter(|row| row.age < next.max).find_map(|row| {
        occupied += row.size;
        let by = Some(occupied.abs_diff(next.desired)).filter(|&by| by <= STARTUP_ERROR)?;
        match occupied > next.desired {
            true => (row.age == next.age).then_some(CloseCall::Crowded { by, percent }),
            false => Some(CloseCall::NotCrowded { by, percent }),
        }
    })
}
