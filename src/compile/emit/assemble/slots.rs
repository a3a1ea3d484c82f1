//! Which variable is in which local slot, and where it has a value.

use smallvec::SmallVec;

use crate::compile::emit::fragment::Variable;
use crate::program::{Local, Target};

#[derive(Default)]
pub struct Slots {
    /// The second half of a long or a double has no occupant.
    occupants: Vec<Option<Occupant>>,
    most: usize,
    declarations: u32,
    table: Vec<Local>,
}

struct Occupant {
    variable: Variable,
    /// The number of declarations before this one.
    serial: u32,
    assigned_since: Option<Target>,
}

/// The slots that have a value at some place.
#[derive(Clone)]
pub struct Assigned {
    bits: SmallVec<[u64; 2]>,
    /// A later declaration may reuse a slot, and the bits say nothing about that variable.
    declarations: u32,
}

impl Assigned {
    pub fn intersect(&mut self, other: &Assigned) {
        self.bits.truncate(other.bits.len());
        self.bits.iter_mut().zip(&other.bits).for_each(|(word, other)| *word &= other);
        self.declarations = self.declarations.min(other.declarations);
    }

    fn contains(&self, slot: usize) -> bool {
        self.bits.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }
}

impl Slots {
    pub fn in_use(&self) -> usize {
        self.occupants.len()
    }

    pub fn declare(&mut self, variable: &Variable) {
        variable.slot.set(self.occupants.len() as u16);
        let (variable, serial) = (variable.clone(), self.declarations);
        let end = self.occupants.len() + usize::from(variable.kind.slots());
        self.occupants.push(Some(Occupant { variable, serial, assigned_since: None }));
        self.occupants.resize_with(end, || None);
        self.most = self.most.max(end);
        self.declarations += 1;
    }

    pub fn skip_used(&mut self) {
        self.occupants.resize_with(self.most, || None);
    }

    pub fn assign(&mut self, slot: u16, here: Target) {
        if let Some(Some(occupant)) = self.occupants.get_mut(usize::from(slot)) {
            occupant.assigned_since.get_or_insert(here);
        }
    }

    pub fn any_assigned_from(&self, first: usize) -> bool {
        self.occupants.iter().skip(first).flatten().any(|it| it.assigned_since.is_some())
    }

    pub fn assigned(&self) -> Assigned {
        let is_assigned =
            |slot: &Option<Occupant>| slot.as_ref().is_some_and(|it| it.assigned_since.is_some());
        let word = |slots: &[Option<Occupant>]| {
            slots.iter().rev().fold(0, |word, slot| word << 1 | u64::from(is_assigned(slot)))
        };
        let bits = self.occupants.chunks(64).map(word).collect();
        Assigned { bits, declarations: self.declarations }
    }

    pub fn restore(&mut self, assigned: &Assigned, here: Target) {
        for (slot, occupant) in self.occupants.iter_mut().enumerate() {
            let Some(occupant) = occupant else { continue };
            if assigned.contains(slot) && occupant.serial < assigned.declarations {
                occupant.assigned_since.get_or_insert(here);
            } else {
                self.table.extend(occupant.unassign(slot, here));
            }
        }
    }

    pub fn release(&mut self, first: usize, here: Target) {
        for (slot, occupant) in (first..).zip(self.occupants.drain(first..)) {
            self.table.extend(occupant.and_then(|mut it| it.unassign(slot, here)));
        }
    }

    /// The number of slots, and the table of named variables.
    pub fn finish(mut self) -> (u16, Vec<Local>) {
        self.table.sort_by_key(|local| (local.slot, local.live.start));
        (u16::try_from(self.most).unwrap_or(u16::MAX), self.table)
    }
}

impl Occupant {
    /// Unlike javac's table, ours keeps a variable whose scope ends as it is assigned: its slot is
    /// still a root, and a map has to name it.
    fn unassign(&mut self, slot: usize, here: Target) -> Option<Local> {
        let since = self.assigned_since.take()?;
        Some(Local {
            name: self.variable.name.clone()?,
            descriptor: self.variable.descriptor.clone(),
            slot: slot as u16,
            live: since..here,
        })
    }
}
