//! A call that fits no overload of ours may fit one of the JDK's. That is our gap.

use super::Checker;
use super::open::{Context, Open};
use super::overloads::Callee;
use crate::compile::declare::missing;
use crate::compile::library::files;
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Diagnostic;
use crate::program::descriptor;

impl<'t> Checker<'t> {
    pub(super) fn missing_overload(
        &mut self,
        callee: &Callee,
        args: &[Open<'t>],
    ) -> Option<Diagnostic> {
        let ours =
            callee.candidates.first().filter(|_| missing::is_worth_explaining(&self.scope))?;
        let owners = match ours.is_constructor() {
            true => vec![ours.owner.clone()],
            false => self.world.classes_of(&callee.site),
        };
        owners.iter().filter(|it| it.is_library).find_map(|owner| {
            let mut overloads =
                files::missing_overloads(&owner.internal_name, &ours.name).into_iter();
            let (parameters, _) =
                overloads.find(|&(it, is_varargs)| self.may_take(it, is_varargs, args))?;
            let simple =
                |it| descriptor::java_name(it).rsplit(['.', '$']).next().map(str::to_owned);
            let parameters: Vec<_> =
                descriptor::parameters(parameters).filter_map(simple).collect();
            let name = match ours.is_constructor() {
                true => format!("new {owner}"),
                false => format!("{owner}.{}", ours.name),
            };
            Some(missing::not_in_library(
                callee.name,
                &format!("{name}({})", parameters.join(", ")),
            ))
        })
    }

    fn may_take(&mut self, parameters: &str, is_varargs: bool, args: &[Open<'t>]) -> bool {
        let parameters: Vec<_> = descriptor::parameters(parameters).collect();
        let mut all_fit = |parameters: &[&str]| {
            parameters.len() == args.len()
                && args.iter().zip(parameters).all(|(arg, it)| self.may_fit(arg, it))
        };
        let spread = parameters.split_last().filter(|_| is_varargs).map(|(last, fixed)| {
            let mut spread = fixed.to_vec();
            spread.resize(args.len().max(fixed.len()), &last[1..]);
            spread
        });
        all_fit(&parameters) || spread.is_some_and(|it| all_fit(&it))
    }

    /// Only the erased type is known, so a function may fit any interface.
    fn may_fit(&mut self, arg: &Open<'t>, parameter: &str) -> bool {
        match (self.described(parameter), arg) {
            (ty, _) if arg.has_function() => {
                ty.is_none_or(|it| it.class().is_some_and(|it| it.is_interface()))
            }
            (Some(ty), _) => self.probe(|checker| checker.constrain(arg, &ty, Context::Loose)),
            (None, Open::Closed(value)) => value.ty == Type::Null,
            (None, _) => false,
        }
    }

    /// The type of a descriptor, if the library has it.
    fn described(&self, descriptor: &str) -> Option<Type> {
        if let Some(element) = descriptor.strip_prefix('[') {
            return self.described(element).map(Type::array_of);
        }
        match Primitive::ALL.into_iter().find(|it| descriptor.starts_with(it.descriptor())) {
            Some(primitive) => Some(Type::Primitive(primitive)),
            None => Some(self.world.find(descriptor::class_name(descriptor))?.raw_type()),
        }
    }
}
