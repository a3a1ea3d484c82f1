//! Finding the case of a `switch` on patterns.

use std::rc::Rc;

use crate::machine::classes::ClassId;
use crate::machine::code::{Op, Service, Slot};
use crate::machine::{Machine, Stop};
use crate::memory::Ref;
use crate::program::descriptor::parameters;
use crate::program::{CaseLabel, Dynamic, JavaString, Kind};

/// A label whose class is resolved.
pub enum Case {
    /// Any value at all, for a selector of a primitive type.
    Any,
    Class(ClassId),
    Int(i32),
    String(JavaString),
    /// The class and the name of an enum constant.
    Constant(ClassId, JavaString),
}

impl Machine {
    pub(super) fn link_switch(
        &mut self,
        from: ClassId,
        site: &Dynamic,
        labels: &[CaseLabel],
        arguments: Slot,
        to: Slot,
    ) -> Result<Op, Stop> {
        let selector = parameters(&site.descriptor).find_map(Kind::of).unwrap_or(Kind::Reference);
        let cases = labels.iter().map(|label| {
            Ok(match label {
                _ if selector != Kind::Reference => Case::Any,
                CaseLabel::Class(name) => Case::Class(self.resolve(from, name)?),
                CaseLabel::Int(value) => Case::Int(*value),
                CaseLabel::String(text) => Case::String(text.clone()),
                CaseLabel::Enum { class, constant } => {
                    Case::Constant(self.resolve(from, class)?, constant.encode_utf16().collect())
                }
            })
        });
        let cases = cases.collect::<Result<Rc<[Case]>, Stop>>()?;
        self.links.cases.push(cases);
        let (start, cases) = (arguments + selector.slots(), self.links.cases.len() as u32 - 1);
        Ok(Op::Service(Service::MatchCase { to, selector: arguments, start, cases }))
    }

    /// The first case from `start` on that matches: their number if none does, and -1 for null.
    pub(in crate::machine) fn match_case(&self, cases: u32, selector: Slot, start: Slot) -> i32 {
        let cases = &self.links.cases[cases as usize];
        let (value, start) =
            (self.stack().get(selector).reference(), self.stack().get(start).int());
        if value.is_null() && !matches!(cases.first(), Some(Case::Any)) {
            return -1;
        }
        let mut rest = (0..).zip(cases.iter()).skip(start as usize);
        rest.find(|(_, case)| self.matches(case, value)).map_or(cases.len() as i32, |it| it.0)
    }

    fn matches(&self, case: &Case, value: Ref) -> bool {
        let is_a = |name: &str| {
            self.class(self.class_of(value)).name.strip_prefix("java/lang/") == Some(name)
        };
        match case {
            Case::Any => true,
            Case::Class(class) => self.is_instance(value, *class),
            Case::Int(wanted) => {
                ["Integer", "Short", "Byte", "Character"].into_iter().any(is_a)
                    && self.named_field(value, "value").int() == *wanted
            }
            Case::String(text) => is_a("String") && *self.string_units(value) == **text,
            Case::Constant(class, name) => {
                self.is_instance(value, *class)
                    && *self.string_units(self.named_field(value, "name").reference()) == **name
            }
        }
    }
}
