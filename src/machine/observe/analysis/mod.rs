//! What can be worked out from the heap graph.
//!
//! | Module | Job |
//! | --- | --- |
//! | `survey` | What is reachable, how strongly, and for whom |
//! | `paths` | A shortest way from a root to an object |
//! | `classes` | Counts and bytes by class |
//! | `dominators`, `branches` | What each object alone keeps alive |
//! | `retainers` | Who holds the most of an area |

mod branches;
mod classes;
mod dominators;
mod paths;
mod retainers;
mod survey;

pub use branches::{Branch, Tree};
pub use classes::{Amount, ByClass, ByShape, Census, as_fillers};
pub use retainers::SIGNIFICANT;
pub use survey::Survey;
