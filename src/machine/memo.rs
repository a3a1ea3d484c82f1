//! Answers that the inner loop looks up by a pair of numbers.

use rustc_hash::FxHashMap;

const RECENT: usize = 128;

/// A map, behind a small table of recent answers that takes no hashing to read.
pub struct Memo<T> {
    recent: [(u64, T); RECENT],
    all: FxHashMap<u64, T>,
}

impl<T: Copy + Default> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo { recent: [(u64::MAX, T::default()); RECENT], all: FxHashMap::default() }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub fn get(&mut self, a: u32, b: u32) -> Option<T> {
        let (key, place) = (key(a, b), a.wrapping_mul(11).wrapping_add(b) as usize % RECENT);
        if self.recent[place].0 != key && !self.recall(key, place) {
            return None;
        }
        Some(self.recent[place].1)
    }

    pub fn insert(&mut self, a: u32, b: u32, answer: T) {
        self.all.insert(key(a, b), answer);
    }

    #[cold]
    #[inline(never)]
    fn recall(&mut self, key: u64, place: usize) -> bool {
        self.all.get(&key).map(|&answer| self.recent[place] = (key, answer)).is_some()
    }
}

#[inline(always)]
fn key(a: u32, b: u32) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}
