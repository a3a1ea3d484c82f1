//! Answers that the inner loop looks up by a pair of numbers.

use std::cell::Cell;

use rustc_hash::FxHashMap;

const RECENT: usize = 128;

/// A map, behind a small table of recent answers that takes no hashing to read.
pub struct Memo<T> {
    recent: [Cell<(u64, T)>; RECENT],
    all: FxHashMap<u64, T>,
}

impl<T: Copy + Default> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo {
            recent: std::array::from_fn(|_| Cell::new((u64::MAX, T::default()))),
            all: FxHashMap::default(),
        }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub fn recent(&self, a: u32, b: u32) -> Option<T> {
        let (recent_key, answer) = self.recent[place(a, b)].get();
        (recent_key == key(a, b)).then_some(answer)
    }

    /// Any answer that was inserted. It becomes a recent one.
    pub fn recall(&self, a: u32, b: u32) -> Option<T> {
        let answer = *self.all.get(&key(a, b))?;
        self.recent[place(a, b)].set((key(a, b), answer));
        Some(answer)
    }

    pub fn insert(&mut self, a: u32, b: u32, answer: T) {
        self.all.insert(key(a, b), answer);
    }
}

#[inline(always)]
fn place(a: u32, b: u32) -> usize {
    a.wrapping_mul(11).wrapping_add(b) as usize % RECENT
}

#[inline(always)]
fn key(a: u32, b: u32) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}
