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
