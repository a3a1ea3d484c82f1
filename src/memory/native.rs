//! Memory outside the heap: direct buffers' blocks, and the process's own limit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::object::on_host;
use super::object::{Store, padded};
use super::{AllocError, Memory, Ref, Roots, costs, round_up};
use crate::report::Shortage;
use crate::report::collection::Cause;
use crate::settings::Settings;

const FIRST_ADDRESS: u64 = 0x7f10_0000_0010;
const WORK_PER_BLOCK: u64 = 300;

#[derive(Debug, Clone, Copy, Default)]
pub struct DirectBlock {
    pub address: u64,
    pub size: u64,
    /// The heap object whose death frees the block. If it is null, only `free_direct` does.
    pub owner: Ref,
    /// A copy made so that a heap buffer could go through a channel.
    pub temporary: bool,
    /// Whether it counts against `MaxDirectMemorySize`.
    pub counted: bool,
    backing: u32,
}

pub struct NativeMemory {
    blocks: BTreeMap<u64, DirectBlock>,
    /// The blocks whose owners may still be young.
    young: Vec<u64>,
    next_address: u64,
    /// What counts against `MaxDirectMemorySize`.
    direct_used: u64,
    direct_limit: u64,
    /// All blocks and thread stacks.
    used: u64,
    pub process_limit: Option<u64>,
}

impl NativeMemory {
    pub fn new(settings: &Settings, max_memory: u64) -> NativeMemory {
        NativeMemory {
            blocks: BTreeMap::new(),
            young: Vec::new(),
            next_address: FIRST_ADDRESS,
            direct_used: 0,
            direct_limit: settings.flags.max_direct_memory_size.unwrap_or(max_memory),
            used: 0,
            process_limit: settings.model.native_memory,
        }
    }

    /// Frees the blocks of dead owners, as their cleaners would, and gives their total size.
    pub fn sweep(
        &mut self,
        store: &mut Store,
        young_only: bool,
        is_live: impl Fn(&Store, Ref) -> bool,
    ) -> u64 {
        let before = self.used;
        let suspects =
            if young_only { self.young.clone() } else { self.blocks.keys().copied().collect() };
        for address in suspects {
            if self.blocks.get(&address).is_some_and(|block| !is_live(store, block.owner)) {
                self.free(store, address);
            }
        }
        self.young.retain(|address| {
            self.blocks.get(address).is_some_and(|block| store.is_young(block.owner))
        });
        before - self.used
    }

    pub fn free(&mut self, store: &mut Store, address: u64) {
        if let Some(block) = self.blocks.remove(&address) {
            self.used -= block.size;
            self.direct_used -= if block.counted { block.size } else { 0 };
            store.free_backing(block.backing);
        }
    }

    /// The block that holds these addresses, and their range within it.
    #[inline]
    fn locate(&self, address: u64, length: usize) -> Option<(DirectBlock, Range<usize>)> {
        let (_, &block) = self.blocks.range(..=address).next_back()?;
        let start = address - block.address;
        let end = start.checked_add(length as u64).filter(|&end| end <= block.size)?;
        Some((block, on_host(start)..on_host(end)))
    }
}

impl Memory {
    /// A zeroed block, which is freed when a collection finds `owner` dead. If it would pass the
    /// limit, this calls `System.gc()` and tries again, so `owner` must be a root.
    pub fn allocate_direct(
        &mut self,
        owner: Ref,
        size: u64,
        roots: &dyn Roots,
    ) -> Result<u64, AllocError> {
        self.make_direct_room(size, roots)?;
        self.add_block(DirectBlock { owner, size, counted: true, ..DirectBlock::default() })
    }

    /// The same for a channel's temporary buffer, which not every release counts.
    pub fn allocate_temporary_direct(
        &mut self,
        owner: Ref,
        size: u64,
        roots: &dyn Roots,
    ) -> Result<u64, AllocError> {
        let counted = self.release.counts_temporary_buffers();
        if counted {
            self.make_direct_room(size, roots)?;
        }
        self.add_block(DirectBlock {
            owner,
            size,
            counted,
            temporary: true,
            ..DirectBlock::default()
        })
    }

    /// `Unsafe.allocateMemory`: a block that nothing owns, and that only the process's limit bounds.
    pub fn allocate_unmanaged(&mut self, size: u64) -> Result<u64, AllocError> {
        self.add_block(DirectBlock { size, ..DirectBlock::default() })
    }

    /// Gives the block its address and its bytes.
    fn add_block(&mut self, block: DirectBlock) -> Result<u64, AllocError> {
        let size = block.size;
        self.work += WORK_PER_BLOCK;
        self.reserve_native(size)?;
        let address = self.native.next_address;
        if self.is_looking() {
            self.journal.blocks.push(address);
        } else {
            self.advance(costs::DIRECT_BLOCK + costs::per_kib(costs::DIRECT_PER_KIB, size));
        }
        let (native, backing) = (&mut self.native, self.store.new_backing());
        native.next_address += round_up(size, 16) + 16;
        native.direct_used += if block.counted { size } else { 0 };
        native.blocks.insert(address, DirectBlock { address, backing, ..block });
        native.young.push(address);
        Ok(address)
    }

    fn make_direct_room(&mut self, requested: u64, roots: &dyn Roots) -> Result<(), AllocError> {
        let (used, limit) = self.direct_usage();
        if used + requested <= limit {
            return Ok(());
        }
        self.collect_full(Cause::DirectMemory { requested, used, limit }, roots);
        let used = self.native.direct_used;
        if used + requested <= limit {
            return Ok(());
        }
        self.advance(self.release.direct_retry_millis() * 1_000_000);
        Err(AllocError::short_of(Shortage::Direct, requested, used, limit))
    }

    /// Frees the block that starts at this address, if there still is one.
    pub fn free_direct(&mut self, address: u64) {
        if self.is_looking() && !self.journal.blocks.contains(&address) {
            return self.refuse_write(Ref::NULL);
        }
        self.native.free(&mut self.store, address);
    }

    /// The bytes at an address, or nothing unless they lie within one block.
    pub fn direct_bytes(&self, address: u64, length: usize) -> Option<Cow<'_, [u8]>> {
        let (block, range) = self.native.locate(address, length)?;
        Some(padded(self.store.backed(block.backing, range), length))
    }

    /// False unless the bytes lie within one block.
    pub fn write_direct(&mut self, address: u64, bytes: &[u8]) -> bool {
        let Some((block, range)) = self.native.locate(address, bytes.len()) else { return false };
        if self.is_looking() && !self.journal.blocks.contains(&block.address) {
            self.refuse_write(block.owner);
        } else if let Some(old) = self.store.backed_mut(block.backing, range, on_host(block.size)) {
            old.copy_from_slice(bytes);
        }
        self.pay_for_copy(bytes.len());
        true
    }

    /// In the order of their allocation.
    pub fn direct_blocks(&self) -> impl Iterator<Item = &DirectBlock> {
        self.native.blocks.values()
    }

    /// What counts against `MaxDirectMemorySize`, and that limit.
    pub fn direct_usage(&self) -> (u64, u64) {
        (self.native.direct_used, self.native.direct_limit)
    }

    /// Thread stacks, direct blocks and the program's part of Metaspace. The heap isn't counted.
    pub fn native_used(&self) -> u64 {
        self.native.used + self.method_area.native_bytes()
    }

    /// Takes room within the process's limit, as for a thread's stack.
    pub fn reserve_native(&mut self, size: u64) -> Result<(), AllocError> {
        // Without a limit of its own, a process still has only so many addresses.
        let (used, limit) = (self.native_used(), self.native.process_limit.unwrap_or(1 << 46));
        if used.saturating_add(size) > limit {
            return Err(AllocError::short_of(Shortage::NativeMemory, size, used, limit));
        }
        self.native.used += size;
        Ok(())
    }

    pub fn release_native(&mut self, size: u64) {
        self.native.used -= size;
    }
}
