//! Runs a program: the interpreter, the scheduler, class loading and native methods.

mod options;

use std::rc::Rc;

pub use options::{DEFAULT_BUDGET, Options, Watch};

use crate::program::{ClassLibrary, Program};
use crate::report::{Ending, Report};
use crate::settings::Settings;

pub fn run(_: &Program, _: Rc<dyn ClassLibrary>, _: &Settings, _: &Options) -> Report {
    let ending = Ending::DidNotStart;
    Report { setup: Default::default(), events: Vec::new(), ending, exit_status: 1, at_exit: None }
}
