//! Work spread over the machine's cores.

use rayon::prelude::*;

use crate::lesson::STACK_BYTES;

/// Maps in parallel and keeps the order. The caller's own stack must be a big one.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let pool =
        (items.len() > 1).then(|| rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        _ => items.iter().map(work).collect(),
    }
}
