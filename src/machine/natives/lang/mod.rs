//! Native methods of the library.

use crate::machine::prelude::*;

#[derive(Default)]
pub struct State;

impl State {
    pub fn roots(&self, _: &mut dyn FnMut(Ref)) {}
}

pub fn bind(_: &str, _: &str, _: &str) -> Option<Native> {
    None
}

pub fn initialise_throwable(
    m: &mut Machine,
    throwable: Ref,
    message: Ref,
    cause: Ref,
) -> Result<(), Stop> {
    m.set_named_field(throwable, "detailMessage", message.into());
    m.set_named_field(throwable, "cause", cause.into());
    Ok(())
}

pub fn describe_throwable(m: &Machine, throwable: Ref) -> (Ref, Ref) {
    ["detailMessage", "cause"].map(|name| m.named_field(throwable, name).reference()).into()
}

pub fn new_app_loader(m: &mut Machine) -> Result<Ref, Stop> {
    let class = m.library_class("java/lang/ClassLoader");
    m.new_object(class)
}
