//! The objects of one old region. Most pauses concern few regions, and never look at the others.

use crate::memory::Ref;

#[derive(Default)]
pub struct Residents {
    pub objects: Vec<Ref>,
    /// Their sizes, added up.
    pub bytes: u64,
    /// How many of the first of them a full pause has been through. Those are in address order.
    pub settled: usize,
}

impl Residents {
    #[inline]
    pub fn add(&mut self, object: Ref, size: u64) {
        self.objects.push(object);
        self.bytes += size;
    }

    /// Takes out the objects for which `lives` is false, and leaves `bytes` to the caller.
    #[inline]
    pub fn take_dead(&mut self, lives: impl Fn(Ref) -> bool) -> Vec<Ref> {
        let Some(first) = self.objects.iter().position(|&it| !lives(it)) else { return Vec::new() };
        let settled = &self.objects[first.min(self.settled)..self.settled];
        self.settled -= settled.iter().filter(|&&it| !lives(it)).count();
        self.objects.extract_if(first.., |it| !lives(*it)).collect()
    }
}
