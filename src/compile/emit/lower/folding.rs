//! Stands in for the methods of `Constant` until constant folding provides them.

use crate::compile::constant::Constant;
use crate::compile::types::{Primitive, Type};

pub trait Folding {
    fn cast(&self, to: Primitive) -> Constant;
    fn text(&self, ty: &Type) -> Vec<u16>;
}

impl Folding for Constant {
    fn cast(&self, _: Primitive) -> Constant {
        unreachable!("nothing is checked yet")
    }

    fn text(&self, _: &Type) -> Vec<u16> {
        unreachable!("nothing is checked yet")
    }
}
