//! Threads with stacks that are big enough to compile a lesson on.

use rayon::prelude::*;

/// About three times what a debug build needs for the longest chain that the parser lets
/// through. Only the pages that are touched cost memory, but all count against `ulimit -v`.
pub const STACK_BYTES: usize = 128 << 20;

/// Runs `work` on a stack of [`STACK_BYTES`]. A thread for that would make each run start later.
pub fn on_big_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}

/// Maps in parallel and keeps the order. The caller's own stack must be a big one.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let pool =
        (items.len() > 1).then(|| rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        _ => items.iter().map(work).collect(),
    }
}
