//! Threads with stacks that are big enough to compile a lesson on.

use rayon::prelude::*;

/// About three times what a debug build needs for the longest chain that the parser lets
/// through. Only the pages that are touched cost memory, but all count against `ulimit -v`.
pub const STACK_BYTES: usize = 128 << 20;

/// Runs `work` on a thread with a stack of [`STACK_BYTES`].
pub fn on_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let ended = thread.expect("the system can start one thread").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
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
