//! Links `invokedynamic` sites. The machine has no method handles: it carries out each kind of
//! site itself, and charges the heap what the real JVM's linking would.

mod assemble;
mod concat;
mod footprint;
mod lambda;
pub mod proxy;
mod record;
mod switch;

use std::rc::Rc;

pub use concat::Recipe;
pub use footprint::Footprint;
pub use switch::Case;

use super::classes::{ClassId, State};
use super::code::{Op, Slot};
use super::link::Target;
use super::{Machine, Stop};

use crate::program::{self, Dynamic, Lambda, Linkage};

impl Machine {
    pub(super) fn link_dynamic(
        &mut self,
        from: ClassId,
        site: &Dynamic,
        arguments: Slot,
        to: Slot,
    ) -> Result<Op, Stop> {
        let host = self.class(from).definition.clone().expect("only a defined class has code");
        if self.method(self.code.site(self.stack().pc).method).is_programs {
            self.charge_linking(site)?;
        }
        match &site.linkage {
            Linkage::Lambda(lambda) => self.link_lambda(from, &host, site, lambda, arguments, to),
            Linkage::Concat(parts) => match concat::wording_stub(site, parts) {
                Some(stub) => self.call_stub(from, stub, arguments, to),
                None => Ok(self.link_concat(site, parts, arguments, to)),
            },
            Linkage::RecordMethod { components } => {
                self.call_stub(from, record::method(&host, site, components), arguments, to)
            }
            Linkage::Switch(labels) => self.link_switch(from, site, labels, arguments, to),
        }
    }

    fn call_stub(
        &mut self,
        from: ClassId,
        stub: Rc<program::Method>,
        arguments: Slot,
        to: Slot,
    ) -> Result<Op, Stop> {
        let pc = self.stack().pc;
        let method = match self.links.stubs.get(&pc) {
            Some(&method) => method,
            None => self.add_method(from, stub),
        };
        self.links.stubs.insert(pc, method);
        let Target { locals, entry } = self.target_of(method)?;
        Ok(Op::Call { arguments, lag: 0, to, locals, entry })
    }

    fn link_lambda(
        &mut self,
        from: ClassId,
        host: &program::Class,
        site: &Dynamic,
        lambda: &Lambda,
        arguments: Slot,
        to: Slot,
    ) -> Result<Op, Stop> {
        let pc = self.stack().pc;
        let class = match self.links.lambdas.get(&pc) {
            Some(&class) => class,
            None => self.define_lambda(from, host, site, lambda)?,
        };
        self.links.lambdas.insert(pc, class);
        if self.class(class).state == State::Absent {
            self.change_state(class, State::Loaded);
        }
        self.initialise_for_use(class)?;
        if site.descriptor.starts_with("()") {
            // A lambda that captures nothing is one object for good.
            let object = match host.is_library {
                true => self.uncounted(|machine| machine.new_object(class))?,
                false => self.new_object(class)?,
            };
            self.hold_in_class(from, object);
            return Ok(Op::Set { to, value: object.into() });
        }
        let factory = self.required_method(class, lambda::FACTORY, &site.descriptor)?;
        let Target { locals, entry } = self.target_of(factory)?;
        Ok(Op::Call { arguments, lag: 0, to, locals, entry })
    }

    fn define_lambda(
        &mut self,
        from: ClassId,
        host: &program::Class,
        site: &Dynamic,
        lambda: &Lambda,
    ) -> Result<ClassId, Stop> {
        let number = self.links.lambdas_numbered + 1;
        let (name, suffix) =
            lambda::names(&host.name, number, self.settings.release.lambda_names());
        let class = self.define_hidden(from, lambda::class(name.into(), host, site, lambda))?;
        self.links.lambdas_numbered += u32::from(!host.is_library);
        self.classes[class].suffix = suffix;
        Ok(class)
    }
}
