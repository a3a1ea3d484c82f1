//! The figures behind `java.lang.management`.

use super::chars::STRINGS;
use super::{array_of, release};
use crate::machine::prelude::*;
use crate::memory::{PoolUsage, Scope};
use crate::report::collection::Role;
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
        "poolCount" => |m, _| Ok((pools(m).len() as i32).into()),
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
        "collectorCount" => |m, _| Ok((m.memory.collector_names().collectors.len() as i32).into()),
        "collectorName" => |m, a| Ok(m.literal(collector(m, a).0)?.into()),
        "collectedPools" => |m, a| {
            let collected = match collector(m, a).1 {
                Scope::Minor if m.memory.summary().regions.is_some() => 0..3,
                Scope::Minor => 0..2,
                Scope::Full => 0..3 + usize::from(release(m).has_permgen()),
                Scope::Marking => 2..3,
            };
            let pools = [Pool::Eden, Pool::Survivor, Pool::Old, Pool::Metadata];
            array_of(m, &STRINGS, &pools[collected], |m, &pool| m.literal(pool_name(m, pool)))
        },
        "collections" => |m, a| {
            // Remark and Cleanup count one each.
            let scope = collector(m, a).1;
            long(m.memory.totals(scope).count * if scope == Scope::Marking { 2 } else { 1 })
        },
        "pauseMillis" => |m, a| long(m.memory.totals(collector(m, a).1).nanos / 1_000_000),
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

fn pools(m: &Machine) -> &'static [Pool] {
    m.memory.collector_names().pools.unwrap_or(release(m).memory_pools())
}

fn pool(m: &Machine, a: &Args) -> Pool {
    pools(m).get(a.int(0) as usize).copied().unwrap_or(Pool::Eden)
}

fn is_in_heap(pool: Pool) -> bool {
    matches!(pool, Pool::Eden | Pool::Survivor | Pool::Old)
}

fn collector(m: &Machine, a: &Args) -> (&'static str, Scope) {
    let collectors = m.memory.collector_names().collectors;
    *collectors.get(a.int(0) as usize).unwrap_or(&collectors[0])
}

fn pool_name(m: &Machine, pool: Pool) -> &'static str {
    let names = m.memory.collector_names();
    match pool {
        Pool::Eden => names.eden,
        Pool::Survivor => names.survivor,
        Pool::Old => names.old,
        Pool::Metadata if release(m).has_permgen() => names.permanent,
        Pool::Metadata => "Metaspace",
        Pool::ClassSpace => "Compressed Class Space",
        Pool::Code if release(m).has_modules() => "CodeCache",
        Pool::Code => "Code Cache",
    }
}

fn figures(m: &Machine, pool: Pool) -> Figures {
    let space = |role| {
        let PoolUsage { initial, used, committed, max } = m.memory.pool(role);
        [initial, used, committed, max.unwrap_or(NO_LIMIT as u64)]
    };
    let metadata = m.memory.summary().metadata;
    let bytes = match pool {
        Pool::Eden => space(Role::Eden),
        Pool::Survivor => space(Role::Survivor),
        Pool::Old => space(Role::Old),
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
    let now = m.memory.summary();
    [m.memory.initial_heap(), now.used(), now.capacity(), m.memory.max_memory()].map(|it| it as i64)
}

fn outside_heap(m: &Machine) -> Figures {
    let pools = pools(m).iter().filter(|&&pool| !is_in_heap(pool));
    let add =
        |sum: i64, more: i64| if sum.min(more) < 0 { NO_LIMIT } else { sum.saturating_add(more) };
    pools
        .map(|&pool| figures(m, pool))
        .fold([0; 4], |sum, more| std::array::from_fn(|i| add(sum[i], more[i])))
}
