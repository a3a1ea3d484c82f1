//! The figures behind `java.lang.management`.

use super::chars::STRINGS;
use super::{array_of, release};
use crate::machine::prelude::*;
use crate::memory::Geometry;
use crate::report::collection::Extent;
use crate::settings::flags::Execution;
use crate::settings::release::library_lang::Pool;

const WHOLE_HEAP: i32 = -1;
const NO_LIMIT: i64 = -1;
/// The code cache of a JVM that compiles nothing.
const SMALL_CODE_CACHE: u64 = 48 << 20;

/// The initial, used, committed and maximum bytes.
type Figures = [i64; 4];

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "poolCount" => |m, _| Ok((release(m).memory_pools().len() as i32).into()),
        "poolName" => |m, a| Ok(m.literal(pool_name(m, pool(m, a)))?.into()),
        "isInHeap" => |m, a| Ok(is_in_heap(pool(m, a)).into()),
        "figures" => |m, a| {
            let figures = match a.int(0) {
                0.. => figures(m, pool(m, a)),
                WHOLE_HEAP => whole_heap(m),
                _ => outside_heap(m),
            };
            let array = m.new_array(Element::Long, 4)?;
            m.memory.write(array, 0, &figures);
            Ok(array.into())
        },
        "collectorName" => |m, a| {
            let names = if m.settings().flags.sweeps() {
                ["ParNew", "ConcurrentMarkSweep"]
            } else {
                ["Copy", "MarkSweepCompact"]
            };
            Ok(m.literal(names[usize::from(a.boolean(0))])?.into())
        },
        "collectedPools" => |m, a| {
            let count = if a.boolean(0) { 3 + usize::from(release(m).has_permgen()) } else { 2 };
            let pools = [Pool::Eden, Pool::Survivor, Pool::Old, Pool::Metadata];
            array_of(m, &STRINGS, &pools[..count], |m, &pool| m.literal(pool_name(m, pool)))
        },
        "collections" => |m, a| {
            let counts = [m.memory.minor_collections(), m.memory.full_collections()];
            long(counts[usize::from(a.boolean(0))])
        },
        "pauseMillis" => |m, a| {
            let (minor, full) = m.memory.pause_nanos();
            long(if a.boolean(0) { full } else { minor } / 1_000_000)
        },
        "directBlocks" => |m, _| long(m.memory.direct_blocks().count() as u64),
        "directBytes" => |m, _| long(m.memory.direct_usage().0),
        "loadedClasses" => |m, _| {
            let own = m.classes.loaded().filter(|(_, it)| !it.is_library() && !it.is_array());
            long(release(m).classes_at_startup() + own.count() as u64)
        },
        "unloadedClasses" => |m, _| long(m.classes.unloaded_count()),
        "flags" => {
            |m, _| array_of(m, &STRINGS, m.settings().flags.given.clone(), |m, it| m.new_text(&it))
        }
        _ => return None,
    })
}

fn long(number: u64) -> Outcome {
    Ok((number as i64).into())
}

fn pool(m: &Machine, a: &Args) -> Pool {
    release(m).memory_pools().get(a.int(0) as usize).copied().unwrap_or(Pool::Eden)
}

fn is_in_heap(pool: Pool) -> bool {
    matches!(pool, Pool::Eden | Pool::Survivor | Pool::Old)
}

fn pool_name(m: &Machine, pool: Pool) -> &'static str {
    match (pool, m.settings().flags.sweeps()) {
        (Pool::Eden, false) => "Eden Space",
        (Pool::Eden, true) => "Par Eden Space",
        (Pool::Survivor, false) => "Survivor Space",
        (Pool::Survivor, true) => "Par Survivor Space",
        (Pool::Old, false) => "Tenured Gen",
        (Pool::Old, true) => "CMS Old Gen",
        (Pool::Metadata, _) if !release(m).has_permgen() => "Metaspace",
        (Pool::Metadata, false) => "Perm Gen",
        (Pool::Metadata, true) => "CMS Perm Gen",
        (Pool::ClassSpace, _) => "Compressed Class Space",
        (Pool::Code, _) if release(m).has_modules() => "CodeCache",
        (Pool::Code, _) => "Code Cache",
    }
}

fn geometry(m: &Machine) -> Geometry {
    Geometry::of(m.settings()).expect("the JVM has started with these flags").0
}

fn figures(m: &Machine, pool: Pool) -> Figures {
    let (geometry, now) = (geometry(m), m.memory.summary());
    let (first, largest) = (geometry.split(geometry.young), geometry.split(geometry.young_max));
    let space = |init, now: Extent, max| [init, now.used, now.capacity, max];
    let metadata = now.metadata;
    let bytes = match pool {
        Pool::Eden => space(first.0, now.eden, largest.0),
        Pool::Survivor => space(first.1, now.from, largest.1),
        Pool::Old => space(geometry.old, now.old, geometry.old_max),
        Pool::Metadata => {
            let limit = m.memory.metadata_limit().unwrap_or(NO_LIMIT as u64);
            [0, metadata.used, metadata.committed, limit]
        }
        Pool::ClassSpace => {
            [0, metadata.class_used, metadata.class_committed, metadata.class_reserved]
        }
        Pool::Code => {
            let used = m.memory.compiled_methods().iter().map(|method| method.size).sum();
            [0, used, used, code_cache_size(m)]
        }
    };
    bytes.map(|it| it as i64)
}

fn code_cache_size(m: &Machine) -> u64 {
    let flags = &m.settings().flags;
    let small = flags.execution != Some(Execution::Mixed) && release(m).has_modules();
    let default = if small { SMALL_CODE_CACHE } else { release(m).code_cache_size() };
    flags.reserved_code_cache_size.unwrap_or(default)
}

fn whole_heap(m: &Machine) -> Figures {
    let (geometry, now) = (geometry(m), m.memory.summary());
    [geometry.young + geometry.old, now.used(), now.capacity(), m.memory.max_memory()]
        .map(|it| it as i64)
}

fn outside_heap(m: &Machine) -> Figures {
    let pools = release(m).memory_pools().iter().filter(|&&pool| !is_in_heap(pool));
    let add =
        |sum: i64, more: i64| if sum.min(more) < 0 { NO_LIMIT } else { sum.saturating_add(more) };
    pools
        .map(|&pool| figures(m, pool))
        .fold([0; 4], |sum, more| std::array::from_fn(|i| add(sum[i], more[i])))
}
