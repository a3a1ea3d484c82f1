//! What the real JVM allocates on the heap while it links a site.
//!
//! The first site of each kind sets up much, and its cost is measured. A later one costs less, and
//! least if an earlier one took arguments of the same types. Those figures are averages.

use rustc_hash::FxHashSet;

use crate::machine::code::Pc;
use crate::machine::{Machine, Stop};
use crate::memory::FirstUse;
use crate::program::{Dynamic, Kind, Linkage, descriptor};

#[derive(Clone, Default)]
pub struct Footprint {
    sites: FxHashSet<Pc>,
    concatenations: FxHashSet<Vec<Kind>>,
    /// Record methods and switches count as lambdas.
    lambdas: FxHashSet<Vec<Kind>>,
}

impl Machine {
    /// For a site in the program's own code. Linking it again costs nothing more.
    pub(super) fn charge_linking(&mut self, site: &Dynamic) -> Result<(), Stop> {
        let pc = self.stack().pc;
        if !self.links.footprint.sites.insert(pc) {
            return Ok(());
        }
        let kinds: Vec<Kind> =
            descriptor::parameters(&site.descriptor).filter_map(Kind::of).collect();
        let Footprint { concatenations, lambdas, .. } = &mut self.links.footprint;
        let (costs, arguments) = (self.settings.release.linking_costs(), kinds.len() as u64);
        let (allocated, live) = if let Linkage::Concat(_) = site.linkage {
            let is_simple = costs.joins_two_objects_freely
                && kinds.len() <= 2
                && kinds.iter().all(|&kind| kind == Kind::Reference);
            match (concatenations.is_empty(), concatenations.insert(kinds)) {
                (true, _) => return self.first_use(FirstUse::Concatenation),
                (_, true) if !is_simple => {
                    (costs.argument * arguments, costs.argument * arguments / 10)
                }
                _ => (costs.concatenation, 0),
            }
        } else {
            match (lambdas.is_empty(), lambdas.insert(kinds)) {
                (true, _) if concatenations.is_empty() => return self.first_use(FirstUse::Lambda),
                (_, true) => (costs.lambda + costs.captures, costs.captures / 5),
                _ => (costs.lambda, 0),
            }
        };
        self.with_roots(|memory, roots| memory.jvm_allocates(allocated, live, roots))
    }
}
